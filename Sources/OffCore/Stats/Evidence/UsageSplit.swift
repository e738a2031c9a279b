import OffFoundation

/// Splits the Days with measured usage at the median into low and high groups.
package struct UsageSplit: Equatable, Sendable {
    /// The maximum minutes of a low-usage Day.
    package let threshold: Double
    /// Whether each Day is in the low-usage group.
    let days: [Day: Bool]

    /// Includes only `rated` Days, so that the compared groups are balanced. Returns `nil` if no usage was measured.
    init?(_ all: DailyMinutes, rated: (Day) -> Bool) {
        guard all.dayCount > 0 else { return nil }
        let minutes = all.filter(rated).byDay

        // Ties must be in the same group, so the split is the change of value nearest to the median.
        let sorted = minutes.values.sorted()
        let candidateIndices = sorted.indices.dropFirst().filter { sorted[$0 - 1] < sorted[$0] }
        let splitIndex = candidateIndices.min { abs(2 * $0 - sorted.count) < abs(2 * $1 - sorted.count) }
        let threshold = splitIndex.map { sorted[$0 - 1] } ?? sorted.last ?? 0
        self.threshold = threshold
        days = minutes.mapValues { $0 <= threshold }
    }
}
