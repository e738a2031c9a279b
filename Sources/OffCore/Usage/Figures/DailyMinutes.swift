import OffFoundation
import OffRules

/// The minutes of each Day with known usage, including zero. All averages are computed over these Days.
///
/// A Day is included if it is watched, has usage, or is in a gap of at most `maximumGapDays` between such Days. A
/// longer gap probably means that no guard was measuring.
package struct DailyMinutes: Equatable, Sendable {
    package static let maximumGapDays = 7

    package private(set) var byDay: [Day: Double]

    /// - Parameter days: The range to retain. `usage` and `watched` must cover `paddedRange(around: days)`.
    package init(_ usage: [UsageInterval], watched: Set<Day> = [], in days: ClosedRange<Day> = Day.all) {
        byDay = Dictionary(grouping: usage, by: \.day).mapValues { UsageSpan.minutes(in: $0) }
        let measuredDays = watched.filter(Self.paddedRange(around: days).contains).union(byDay.keys).sorted()
        for day in measuredDays where byDay[day] == nil { byDay[day] = 0 }
        for (before, after) in zip(measuredDays, measuredDays.dropFirst())
        where after - before <= Self.maximumGapDays + 1 {
            for gapDay in (before + 1)..<after { byDay[gapDay] = 0 }
        }
        byDay = byDay.filter { days.contains($0.key) }
    }

    /// Returns `days` extended by `maximumGapDays` at both ends, which determines the included Days.
    package static func paddedRange(around days: ClosedRange<Day>) -> ClosedRange<Day> {
        (days.lowerBound - maximumGapDays)...(days.upperBound + maximumGapDays)
    }

    package var dayCount: Int { byDay.count }
    package var total: Double { byDay.values.sorted().reduce(0, +) }
    package var average: Double? { byDay.isEmpty ? nil : total / Double(dayCount) }

    package subscript(day: Day) -> Double? { byDay[day] }

    package func filter(_ isIncluded: (Day) -> Bool) -> DailyMinutes {
        var result = self
        result.byDay = byDay.filter { isIncluded($0.key) }
        return result
    }

    /// Returns the same Days with their minutes recomputed from `usage`.
    func counting(only usage: [UsageInterval]) -> DailyMinutes {
        let usageByDay = Dictionary(grouping: usage, by: \.day)
        var result = self
        for day in byDay.keys { result.byDay[day] = UsageSpan.minutes(in: usageByDay[day] ?? []) }
        return result
    }
}
