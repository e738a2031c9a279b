import Foundation

extension Int {
    /// Formats the count with its noun, such as "1 day" or "9 days".
    package func counting(_ singular: String, _ plural: String? = nil) -> String {
        "\(self) \(self == 1 ? singular : plural ?? singular + "s")"
    }

    package func padded(to width: Int) -> String {
        let digits = String(self)
        return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
    }
}

extension Array where Element == String {
    /// Joins the elements as "a", "a and b" or "a, b and c".
    package func listed(with conjunction: String = "and") -> String {
        guard let last, count > 1 else { return first ?? "" }
        return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
    }
}

extension String {
    package var trimmed: String { trimmingCharacters(in: .whitespacesAndNewlines) }
    package var sentenceCased: String { prefix(1).uppercased() + dropFirst() }

    /// The string on one line in quotation marks, truncated to 60 characters for use in a message.
    package var quoted: String {
        let start = truncated(toCharacterLimit: 60)
        return "“\(String(start.map { $0.isNewline ? " " : $0 }))\(start.utf8.count < utf8.count ? "…" : "")”"
    }
}
