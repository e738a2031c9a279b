import Foundation

/// Converts one byte stream to UTF-8 with no byte order mark, chunk by chunk. It never guesses an encoding.
///
/// It calls iconv, because a statically linked Foundation decodes no Windows code page.
package final class TextDecoder {
    private static let byteOrderMarks: [(bytes: [UInt8], encoding: TextEncoding)] = [
        ([0xEF, 0xBB, 0xBF], .utf8), ([0xFF, 0xFE], .utf16LittleEndian), ([0xFE, 0xFF], .utf16BigEndian),
    ]

    package let encoding: TextEncoding
    private let converter: iconv_t
    private let error: TextError
    /// UTF-16 with no byte order mark can be valid UTF-8 with NULs, so they are invalid unless the encoding is stated.
    private let allowsNUL: Bool
    private var byteCountToSkip: Int
    /// The start of a character that the next chunk completes.
    private var pendingBytes = Data()

    /// - Parameters:
    ///   - head: The first bytes of the stream. A byte order mark in them overrides `encoding`.
    ///   - encoding: `nil` for UTF-8.
    ///   - source: The name of the stream in an error message.
    package init(head: Data, encoding: TextEncoding?, source: String) throws(TextError) {
        let mark = Self.byteOrderMarks.first { head.starts(with: $0.bytes) }
        let selected = mark?.encoding ?? encoding ?? .utf8
        let error = TextError.unknownEncoding(source: source, encoding: selected)
        guard let converter = selected.openConverter() else { throw error }
        (self.encoding, self.converter, self.error) = (selected, converter, error)
        allowsNUL = mark != nil || encoding != nil
        byteCountToSkip = mark?.bytes.count ?? 0
    }

    deinit { iconv_close(converter) }

    /// - Parameter isLast: Whether the stream ends with `chunk`, so that an incomplete character is an error.
    /// - Throws: `unknownEncoding` for an invalid sequence.
    package func decode(_ chunk: Data, isLast: Bool) throws(TextError) -> Data {
        var input = pendingBytes + chunk.dropFirst(byteCountToSkip)
        byteCountToSkip = 0
        var output = Data(count: input.count * 4 + 16)
        var (inputRemaining, outputRemaining) = (input.count, output.count)
        let errorCode: Int32 = input.withUnsafeMutableBytes { inputBytes in
            output.withUnsafeMutableBytes { outputBytes in
                var source = inputBytes.baseAddress?.assumingMemoryBound(to: CChar.self)
                var destination = outputBytes.baseAddress?.assumingMemoryBound(to: CChar.self)
                if inputRemaining > 0, iconv(converter, &source, &inputRemaining, &destination, &outputRemaining) < 0 {
                    return errno
                }
                // Hebrew and Vietnamese converters buffer a letter until they know that no combining mark follows.
                if isLast { iconv(converter, nil, nil, &destination, &outputRemaining) }
                return 0
            }
        }
        output.count -= outputRemaining
        let hasNUL = output.withUnsafeBytes { bytes in bytes.baseAddress.flatMap { memchr($0, 0, bytes.count) } != nil }
        guard errorCode == 0 || (errorCode == EINVAL && !isLast), allowsNUL || !hasNUL else { throw error }
        pendingBytes = Data(input.suffix(inputRemaining))
        return output
    }
}

extension Data {
    /// These bytes as UTF-8 with no byte order mark. The parameters are those of `TextDecoder`.
    package func convertToUTF8(from encoding: TextEncoding? = nil, source: String) throws(TextError) -> Data {
        try TextDecoder(head: self, encoding: encoding, source: source).decode(self, isLast: true)
    }

    package func decodeText(from encoding: TextEncoding? = nil, source: String) throws(TextError) -> String {
        String(decoding: try convertToUTF8(from: encoding, source: source), as: UTF8.self)
    }
}
