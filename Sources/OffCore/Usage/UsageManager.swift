import Observation
import OffFoundation
import OffRules
import OffStorage

/// Manages measured usage.
@MainActor @Observable
package final class UsageManager {
    /// The usage in `recentDays`, oldest first.
    package private(set) var intervals: [UsageInterval] = []
    /// The usage of yesterday and today, which is all that the gate needs.
    package private(set) var latestIntervals: [UsageInterval] = []
    /// While the clock is behind, the usage of `furthestDay`, reassigned to today.
    package private(set) var furthestDayIntervals: [UsageInterval] = []
    /// The range from the first to the last Day with usage, up to today.
    package private(set) var extent: ClosedRange<Day>?
    /// Increments on each reload, so that a screen can detect a stale summary.
    package private(set) var revision = 0
    package private(set) var error: UsageError?

    private let store: any UsageStore

    package init(store: any UsageStore) { self.store = store }

    package var observedData: [ChangeSource] { [.records(UsageInterval.self)] }

    package func loadLatest(at now: Moment) {
        error = .catching {
            latestIntervals = try store.intervals(in: (now.day - 1)...now.day)
            let futureIntervals =
                now.furthestDay > now.day ? try store.intervals(in: now.furthestDay...now.furthestDay) : []
            furthestDayIntervals = futureIntervals.map {
                UsageInterval(
                    day: now.day, app: $0.app, isFeed: $0.isFeed, start: $0.start, end: $0.end, source: $0.source)
            }
        }
    }

    /// Reads the recent Days from the first Day in `changes`, or all recent Days if the changed Days are unknown.
    package func load(today: Day, changes: ChangeSet = .everything) {
        let firstDay = changes.findDays(of: UsageInterval.kind)?.min() ?? Day.all.lowerBound
        error = .catching {
            try reloadState(from: min(today, max(firstDay, today.recentDays.lowerBound)), today: today)
        }
    }

    /// Reads the usage in `days` from the Store.
    package func readIntervals(in days: ClosedRange<Day>) throws -> [UsageInterval] { try store.intervals(in: days) }

    /// Saves `report` atomically and idempotently.
    @discardableResult
    package func record(_ report: UsageReport, at now: Moment) -> Bool {
        error = .catching {
            let reported = try report.validated(at: now)
            let days = Set(reported.map(\.day))
            let join = UsageJoin(reported, into: try days.flatMap { try store.intervals(in: $0...$0) })
            guard let firstDay = days.min(), !join.added.isEmpty else { return }
            try store.add(join.added, removing: join.replaced)
            try reloadState(from: min(now.day, max(firstDay, now.day.recentDays.lowerBound)), today: now.day)
        }
        return error == nil
    }

    /// Returns the usage by Day and app. A `nil` bound leaves that end of the range open.
    package func loadAppUsage(from: Day? = nil, through: Day? = nil) -> [AppUsage] {
        var appUsage: [AppUsage] = []
        error = .catching {
            let (first, last) = (from ?? Day.all.lowerBound, through ?? Day.all.upperBound)
            guard first <= last else { throw UsageError.daysReversed(from: first, through: last) }
            appUsage = AppUsage.aggregate(try store.intervals(in: (first - 1)...last)).filter { $0.day >= first }
        }
        return appUsage
    }

    /// Like `readIntervals`, but sets `error` instead of throwing.
    package func intervals(in days: ClosedRange<Day>) -> [UsageInterval] {
        var result: [UsageInterval] = []
        error = .catching { result = try store.intervals(in: days) }
        return result
    }

    /// Returns the minutes of each Day with known usage. A `nil` bound leaves that end of the range open.
    package func dailyMinutes(from: Day?, through: Day?, watched: Set<Day>) -> DailyMinutes {
        let first = from ?? Day.all.lowerBound
        let days = first...max(first, through ?? Day.all.upperBound)
        return DailyMinutes(intervals(in: DailyMinutes.paddedRange(around: days)), watched: watched, in: days)
    }

    /// Summarizes the `length` Days through `lastDay`. Returns `nil` if no usage was ever measured.
    ///
    /// If `lastDay` is `nil`, the range ends today, or at the latest usage if that would be outside it. It queries the
    /// Store, so a screen must cache the result instead of calling it while rendering.
    package func readSummary(
        days length: Int, through lastDay: Day?, watched: Set<Day>, plans: PlanTimeline, at now: Moment
    ) -> Result<UsageSummary, UsageError>? {
        guard let latest = [extent?.upperBound, watched.max()].compactMap(\.self).max() else { return nil }
        let end = lastDay ?? (now.day - latest < length ? now.day : latest)
        let days = (end - (length - 1))...end
        let sourceDays = UsageSummary.sourceDays(of: days)
        return Result {
            let isLoaded = now.day.recentDays.contains(sourceDays.lowerBound)
            let rangeUsage = isLoaded ? cachedIntervals(in: sourceDays) : try store.intervals(in: sourceDays)
            let earlier = try store.usageExtent(in: Day.all.lowerBound...(days.lowerBound - 1))?.upperBound
            let nextUsageDay = end < now.day ? try store.usageExtent(in: (end + 1)...now.day)?.lowerBound : nil
            let later = nextUsageDay ?? watched.filter { $0 > end }.min()
            return UsageSummary(
                days, of: rangeUsage, watched: watched, plans: plans, calendar: now.calendar, earlier: earlier,
                later: later.map { min(now.day, $0 + (length - 1)) })
        }
        .mapError(UsageError.init)
    }

    /// Searches from the end, because screens request the last few Days while rendering.
    private func cachedIntervals(in days: ClosedRange<Day>) -> [UsageInterval] {
        let start = intervals.lastIndex { $0.day < days.lowerBound }.map { $0 + 1 } ?? 0
        return Array(intervals[start...].prefix { $0.day <= days.upperBound })
    }

    /// Reloads only from `firstDay`, because reports arrive every 30 seconds and reloading 180 Days is slow.
    private func reloadState(from firstDay: Day, today: Day) throws {
        let unchanged = intervals.filter { $0.day < firstDay && today.recentDays.contains($0.day) }
        intervals = unchanged + (try store.intervals(in: firstDay...today))
        latestIntervals = intervals.filter { $0.day >= today - 1 }
        extent = try store.usageExtent(in: Day.all.lowerBound...today)
        revision += 1
    }
}
