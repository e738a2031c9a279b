import OffRules

extension TrialMeasure {
    /// Returns the value of this measure in `ratings`, or `nil` if it was not rated.
    package func value(in ratings: Ratings) -> Double? {
        let attributes = if case .attribute(let attribute) = self { [attribute] } else { Attribute.allCases }
        let numbers = attributes.compactMap { ratings[$0]?.rawValue }
        return numbers.isEmpty ? nil : Double(numbers.reduce(0, +)) / Double(numbers.count)
    }
}
