import Foundation

/// A character encoding that the system's iconv supports.
package struct TextEncoding: Hashable, Sendable {
    package static let utf8 = TextEncoding(supportedName: "UTF-8")
    static let utf16LittleEndian = TextEncoding(supportedName: "UTF-16LE")
    static let utf16BigEndian = TextEncoding(supportedName: "UTF-16BE")

    /// The encodings that the import screen offers, each with the languages that use it.
    package static let choices: [(encoding: TextEncoding, languages: String)] = [
        ("Windows-1252", "Western European"), ("Windows-1250", "Central European"), ("Windows-1251", "Cyrillic"),
        ("Windows-1253", "Greek"), ("Windows-1254", "Turkish"), ("Windows-1255", "Hebrew"), ("Windows-1256", "Arabic"),
        ("Windows-1257", "Baltic"), ("Windows-1258", "Vietnamese"), ("CP874", "Thai"), ("Shift_JIS", "Japanese"),
        ("GB18030", "Simplified Chinese"), ("Big5", "Traditional Chinese"), ("CP949", "Korean"),
        ("Macintosh", "Western European, from an older Mac"), ("UTF-16LE", "Unicode with no byte order mark"),
    ].map { (TextEncoding(supportedName: $0.0), $0.1) }

    package let name: String

    /// `nil` if iconv does not support `name`.
    package init?(name: String) {
        // iconv reads an empty name as the locale's encoding, and a suffix after "/" as permission to drop bytes.
        guard !name.trimmed.isEmpty, !name.contains("/") else { return nil }
        self.name = name
        guard let converter = openConverter() else { return nil }
        iconv_close(converter)
    }

    private init(supportedName: String) { name = supportedName }

    /// A converter from this encoding to UTF-8. The caller closes it.
    func openConverter() -> iconv_t? {
        // Files labelled Shift JIS use Microsoft's variant. The strict table would turn a backslash into a yen sign.
        let isShiftJIS = ["shiftjis", "sjis"].contains(name.lowercased().filter(\.isLetter))
        let converter = iconv_open("UTF-8", isShiftJIS ? "CP932" : name)
        return converter == iconv_t(bitPattern: -1) ? nil : converter
    }
}

package enum TextError: LocalizedError, Equatable {
    /// The bytes of `source` are not valid in `encoding`.
    case unknownEncoding(source: String, encoding: TextEncoding)

    package var code: String {
        switch self {
        case .unknownEncoding: "unknownEncoding"
        }
    }

    package var errorDescription: String? { "\(reason). Save it as UTF-8." }

    /// The cause, as a sentence without its full stop.
    package var reason: String {
        switch self {
        case .unknownEncoding(let source, let encoding): "\(source) is not valid \(encoding.name) text"
        }
    }

    /// The message for a command that has `--encoding`.
    package var descriptionWithOption: String {
        "\(reason). Name its encoding with --encoding, such as --encoding windows-1252, windows-1251 or shift_jis."
    }
}
