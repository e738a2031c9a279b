/// A value that is encoded in JSON as its `description` string.
package protocol TextCodable: Codable, CustomStringConvertible {
    /// Describes the expected format. It completes the parse error "… is not".
    static var expectedText: String { get }
    init?(_ text: String)
}

extension TextCodable {
    package init(from decoder: any Decoder) throws {
        let text = try decoder.singleValueContainer().decode(String.self)
        guard let value = Self(text) else { throw decoder.makeError("\(text.quoted) is not \(Self.expectedText)") }
        self = value
    }

    package func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(description)
    }
}
