import Foundation
import OffCore
import OffFoundation
import OffRules

/// Adds only intervals that the same source has not already imported. Overlapping exports are therefore not counted
/// twice in any time zone, and history that a browser has since deleted is kept.
struct UsageMerge {
    private struct Key: Hashable {
        let app: AppOrSite
        let source: String
    }

    private static let recentDayCount = 28

    let tracks: [UsageTrack]
    let calendar: DayCalendar
    let today: Day

    func add(to existing: [UsageInterval], in merge: inout ImportMerge) throws {
        guard !tracks.isEmpty else { return }
        var existingRanges: [Key: [Range<Int>]] = [:]
        for existingInterval in existing {
            existingRanges[Key(app: existingInterval.app, source: existingInterval.source), default: []].append(
                existingInterval.range)
        }
        var allIntervals: [UsageInterval] = []
        // Measured tracks are processed first, so that estimates only fill the remaining gaps.
        for track in tracks.filter({ !$0.isEstimated }) + tracks.filter(\.isEstimated) {
            try Task.checkCancellation()
            let key = Key(app: track.app, source: track.source.rawValue)
            let covered = TimeSet(existingRanges[key] ?? [])
            for interval in splitByDay(of: track) {
                let gaps = covered.gaps(in: interval.range)
                merge.countRecord(isKnown: covered.overlaps(interval.range), isSame: gaps.isEmpty)
                for gap in gaps { merge.writes.usage.append(track.interval(gap, on: interval.day)) }
                allIntervals.append(interval)
            }
            existingRanges[key, default: []] += track.time.ranges
        }
        merge.retained.usage += getIntervalsOverlappingTracks(in: existing)
        summarizeUsage(allIntervals, in: &merge.report)
    }

    private func getIntervalsOverlappingTracks(in existing: [UsageInterval]) -> [UsageInterval] {
        let times = Dictionary(tracks.map { (Key(app: $0.app, source: $0.source.rawValue), $0.time) }) { $0.union($1) }
        return existing.filter { times[Key(app: $0.app, source: $0.source)]?.overlaps($0.range) == true }
    }

    /// Splits the ranges of `track` at day boundaries. The calendar is queried once per day, not once per visit.
    private func splitByDay(of track: UsageTrack) -> [UsageInterval] {
        var intervals: [UsageInterval] = []
        var (day, nextDayStart) = (Day(number: 0), Int.min)
        for range in track.time.ranges {
            var start = range.lowerBound
            while start < range.upperBound {
                if start >= nextDayStart {
                    let moment = calendar.moment(at: Date(milliseconds: start))
                    day = moment.day
                    nextDayStart = moment.nextDayStart.instant.milliseconds
                }
                let end = min(range.upperBound, nextDayStart)
                intervals.append(track.interval(start..<end, on: day))
                start = end
            }
        }
        return intervals
    }

    private func summarizeUsage(_ intervals: [UsageInterval], in report: inout ImportReport) {
        guard let summary = HistoryTotals(intervals) else { return }
        // Future days are excluded, so that a visit recorded with a wrong clock does not define the last four weeks.
        let lastDay: Day = intervals.map(\.day).filter { $0 <= today }.max() ?? summary.days.upperBound
        let cutoffDay: Day = lastDay - Self.recentDayCount
        let recent = intervals.filter { $0.day > cutoffDay && $0.day <= lastDay }
        report.use = summary
        report.include(summary.days)
        report.recentUsage = HistoryTotals(recent)
        report.suggestion = report.recentUsage.map { PlanSuggestion(for: $0, intervals: recent, calendar: calendar) }
    }
}

extension UsageTrack {
    fileprivate func interval(_ range: Range<Int>, on day: Day) -> UsageInterval {
        UsageInterval(
            day: day, app: app, start: Date(milliseconds: range.lowerBound), end: Date(milliseconds: range.upperBound),
            source: source.rawValue, isEstimated: isEstimated)
    }
}
