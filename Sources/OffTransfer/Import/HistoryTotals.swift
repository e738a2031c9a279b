import OffFoundation
import OffRules

/// The total usage of each app in an imported history.
package struct HistoryTotals: Equatable, Sendable {
    package struct Total: Identifiable, Equatable, Sendable {
        package let app: AppOrSite
        package let minutes: Double
        package let isEstimated: Bool

        package var id: AppOrSite { app }
    }

    /// The totals, sorted by descending usage.
    package let totals: [Total]
    package let days: ClosedRange<Day>
    /// The total minutes, in which overlapping usage of several apps is counted once.
    package let minutes: Double

    /// Returns `nil` if `intervals` is empty.
    init?(_ intervals: [UsageInterval]) {
        guard let days = intervals.lazy.map(\.day).extent else { return nil }
        var ranges: [AppOrSite: [Range<Int>]] = [:]
        var estimated: Set<AppOrSite> = []
        for interval in intervals {
            ranges[interval.app, default: []].append(interval.range)
            if interval.isEstimated { estimated.insert(interval.app) }
        }
        func minutes(in ranges: [Range<Int>]) -> Double { Double(TimeSet(ranges).milliseconds) / 60_000 }
        self.days = days
        self.minutes = minutes(in: ranges.values.flatMap(\.self))
        totals = ranges.map { Total(app: $0, minutes: minutes(in: $1), isEstimated: estimated.contains($0)) }
            .sorted { ($1.minutes, $0.app) < ($0.minutes, $1.app) }
    }

    package var minutesPerDay: Double { minutes / Double(days.count) }
    package var isEstimated: Bool { totals.contains(where: \.isEstimated) }
}

extension UsageInterval {
    /// The interval in milliseconds since 1970.
    var range: Range<Int> { start.milliseconds..<max(start.milliseconds, end.milliseconds) }
}
