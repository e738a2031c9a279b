extension Collection<Double> {
    /// The arithmetic mean, or `nil` if the collection is empty.
    package var mean: Double? { isEmpty ? nil : reduce(0, +) / Double(count) }
}

extension Double {
    /// The value with one decimal, such as "−0.4". It avoids a formatter, which would load locale data at startup.
    package var oneDecimalText: String {
        let tenths = Int((self * 10).rounded())
        return "\(tenths < 0 ? "−" : "")\(abs(tenths) / 10).\(abs(tenths) % 10)"
    }

    /// The value with one decimal and a sign, such as "+1.2". Zero has no sign.
    package var signedOneDecimalText: String { ((self * 10).rounded() > 0 ? "+" : "") + oneDecimalText }

    /// The value at the precision of JSON output, with negative zero normalized.
    package var roundedToFourDecimals: Double { (self * 10_000).rounded() / 10_000 + 0 }

    /// The fraction as a rounded percentage, such as "87%" for 0.8667.
    package var percentText: String { "\(Int((self * 100).rounded()))%" }
}
