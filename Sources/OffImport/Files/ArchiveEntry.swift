import Foundation
import OffFoundation
import OffTransfer

/// A file's path and first bytes, which is all that is read unless a reader selects the file.
struct ArchiveEntry {
    enum Kind {
        case archive, database, json, html, other
    }

    static let headSize = 8192

    let path: String
    let kind: Kind
    /// The first bytes as lowercase text.
    let headText: String
    /// Whether the first bytes are only white space.
    let isBlank: Bool
    /// The encoding that the person selected. `nil` for UTF-8.
    let encoding: TextEncoding?

    init(path: String, head: Data, encoding: TextEncoding? = nil) {
        (self.path, self.encoding) = (path, encoding)
        // The ASCII in an undecodable head still identifies the format, whose reader then reports the encoding.
        let decoded = try? TextDecoder(head: head, encoding: encoding, source: path).decode(head, isLast: false)
        let text: Data = decoded ?? Data(head.lazy.filter { $0 != 0 })
        headText = String(decoding: text, as: UTF8.self).lowercased()
        isBlank = decoded != nil && headText.trimmed.isEmpty
        let isArchive =
            head.starts(with: [0x50, 0x4B, 3, 4]) || head.starts(with: [0x50, 0x4B, 5, 6])
            || head.starts(with: [0x1F, 0x8B]) || head.dropFirst(257).starts(with: "ustar".utf8)
        // JSON after a comment or a Markdown fence is still classified as JSON, so that the error can name the cause.
        let firstByte = text.split(separator: UInt8(ascii: "\n")).lazy
            .compactMap { line in line.first { $0 > UInt8(ascii: " ") } }
            .first { !"/`".utf8.contains($0) }
        kind =
            if head.starts(with: "SQLite format 3\0".utf8) {
                .database
            } else if isArchive {
                .archive
            } else if firstByte == UInt8(ascii: "{") || firstByte == UInt8(ascii: "[") {
                .json
            } else if firstByte == UInt8(ascii: "<") {
                .html
            } else {
                .other
            }
    }

    /// Validates the encoding of the JSON or HTML at `url`, and returns `url` or a copy in UTF-8.
    ///
    /// An incomplete last character is left to the parser, which reports the file as truncated.
    func convertToUTF8(at url: URL, in temporaryDirectory: ImportTemporaryDirectory) throws -> URL {
        guard kind == .json || kind == .html else { return url }
        let input = try InputFile(url)
        try (kind == .json ? ImportLimit.json : .html).check(input.size)
        do {
            let decoder = try TextDecoder(head: input.readBytes(in: 0..<3), encoding: encoding, source: displayName)
            func decodeNextChunk() throws -> Data {
                try Task.checkCancellation()
                return try decoder.decode(input.readChunk(), isLast: false)
            }
            guard decoder.encoding != .utf8 else {
                while try !decodeNextChunk().isEmpty {}
                return url
            }
            let copy = try temporaryDirectory.makeFileURL()
            try temporaryDirectory.write(to: copy, limit: .json, chunks: decodeNextChunk)
            return copy
        } catch let error as TextError {
            throw ImportError.text(error)
        }
    }

    /// The subject of an error message about this file.
    var displayName: String { "The file \(path.quoted)" }

    /// The last path component in lowercase.
    var name: String { Self.name(in: path) }

    static func name(in path: String) -> String {
        path.split { $0 == "/" || $0 == "\\" }.last?.lowercased() ?? ""
    }

    /// Returns whether `headText` contains all of `words`, which must be lowercase.
    func headContains(_ words: String...) -> Bool { words.allSatisfy { headText.contains($0) } }
}
