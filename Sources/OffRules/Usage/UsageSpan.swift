import Foundation
import OffFoundation

/// A contiguous time range in milliseconds since 1970. Overlapping intervals from any source merge into one span.
package struct UsageSpan: Equatable, Sendable {
    /// Usage that starts more than this long after the app's previous usage counts as a new open.
    package static let openGapMilliseconds = 5 * 60_000

    package let start: Int
    package internal(set) var end: Int

    package init(start: Int, end: Int) {
        self.start = start
        self.end = end
    }

    package var minutes: Double { Double(end - start) / 60_000 }

    /// Merges `intervals` into disjoint spans, earliest first.
    package static func merging(_ intervals: some Sequence<UsageInterval>) -> [UsageSpan] {
        merging(spans: intervals.map(UsageSpan.init))
    }

    package static func merging(spans: [UsageSpan]) -> [UsageSpan] {
        spans.sorted { $0.start < $1.start }.reduce(into: []) { merged, span in
            guard let last = merged.last, span.start <= last.end else { return merged.append(span) }
            merged[merged.count - 1].end = max(last.end, span.end)
        }
    }

    package static func minutes(in intervals: some Sequence<UsageInterval>) -> Double {
        Double(merging(intervals).reduce(0) { $0 + $1.end - $1.start }) / 60_000
    }

    package func overlap(with other: UsageSpan) -> UsageSpan? {
        let intersection = UsageSpan(start: max(start, other.start), end: min(end, other.end))
        return intersection.start < intersection.end ? intersection : nil
    }

    /// Calls `visit` for each segment of the span, split at `times`, at `instants` and at Day boundaries.
    package func forEachSegment(
        cutAt times: [ClockTime], and instants: [Date] = [], in calendar: DayCalendar,
        _ visit: (Moment, UsageSpan) -> Void
    ) {
        guard start < end else { return }
        let first = calendar.moment(at: Date(milliseconds: start))
        for (moment, next) in Transitions(from: first, instants: instants, times: { _ in times }) {
            visit(moment, UsageSpan(start: moment.instant.milliseconds, end: min(end, next.instant.milliseconds)))
            if next.instant.milliseconds >= end { break }
        }
    }
}

extension UsageSpan {
    package init(_ interval: UsageInterval) {
        self.init(start: interval.start.milliseconds, end: interval.end.milliseconds)
    }
}

/// The usage of one app on one Day.
package struct AppUsage: Equatable, Sendable {
    package let day: Day
    package let app: AppOrSite
    package let minutes: Double
    package let opens: Int
    /// Whether some of the minutes come only from estimated intervals.
    package let isEstimated: Bool

    /// Returns totals by Day and then by app. Include the previous Day, or usage continuing from it counts as an open.
    package static func aggregate(_ intervals: [UsageInterval]) -> [AppUsage] {
        Dictionary(grouping: intervals, by: \.app).sorted { $0.key < $1.key }
            .flatMap { app, intervals in
                var lastEnd = Int.min
                return Dictionary(grouping: intervals, by: \.day).sorted { $0.key < $1.key }.map { day, intervals in
                    var opens = 0
                    for span in UsageSpan.merging(intervals) {
                        if span.start - UsageSpan.openGapMilliseconds > lastEnd { opens += 1 }
                        lastEnd = max(lastEnd, span.end)
                    }
                    let minutes = UsageSpan.minutes(in: intervals)
                    let isEstimated =
                        intervals.contains(where: \.isEstimated)
                        && UsageSpan.minutes(in: intervals.filter { !$0.isEstimated }) < minutes
                    return AppUsage(day: day, app: app, minutes: minutes, opens: opens, isEstimated: isEstimated)
                }
            }
            .sorted { $0.day < $1.day }
    }
}

/// The combined minutes and opens of several apps on one Day.
package struct UsageTotals: Equatable, Sendable {
    package let minutes: Double
    package let opens: Int

    package init(on day: Day, of intervals: [UsageInterval]) {
        let dayIntervals = intervals.filter { $0.day == day }
        minutes = UsageSpan.minutes(in: dayIntervals)
        guard !dayIntervals.isEmpty else {
            opens = 0
            return
        }
        var lastEnds: [AppOrSite: Int] = [:]
        opens = intervals.sorted { $0.start < $1.start }.count { interval in
            let lastEnd = lastEnds[interval.app.owner, default: .min]
            lastEnds[interval.app.owner] = max(lastEnd, interval.end.milliseconds)
            return interval.day == day && interval.start.milliseconds - UsageSpan.openGapMilliseconds > lastEnd
        }
    }
}

extension [UsageInterval] {
    /// Returns the intervals that `rule`, which must be resolved, covers.
    package func covered(by rule: Rule) -> [UsageInterval] {
        var coverageCache: [Target: Bool] = [:]
        return filter { interval in
            let isCovered = coverageCache[interval.target] ?? rule.covers(interval.target)
            coverageCache[interval.target] = isCovered
            return isCovered
        }
    }
}
