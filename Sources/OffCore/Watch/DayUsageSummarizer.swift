import Foundation
import OffFoundation
import OffRules
import OffStorage

/// Computes a `DayUsageSummary` for each Day from the records.
package struct DayUsageSummarizer {
    private let overrun: OverrunCalculator
    private let days: DaySettings
    private let calendar: DayCalendar
    private let usage: [Day: [UsageInterval]]
    private let watches: [Day: [Watch]]

    /// `records.usage` needs to contain only the Days that will be summarized and the Day before each.
    package init(_ records: Records, calendar: DayCalendar) {
        self.calendar = calendar
        overrun = OverrunCalculator(plans: PlanTimeline(records), quietTimes: records.quietTimes)
        days = records.daySettings
        usage = Dictionary(grouping: records.usage, by: \.day)
        watches = Dictionary(grouping: records.watches, by: \.day)
    }

    /// The summaries of all Days that have a watch, oldest first.
    package var watchedSummaries: [DayUsageSummary] { watches.keys.sorted().map(usageSummary(of:)) }

    package func usageSummary(of day: Day) -> DayUsageSummary {
        let dayWatches = watches[day] ?? []
        let activeWatches = dayWatches.filter { !$0.wasDisconnected }
        let covered = overrun.filterCovered(in: usage[day] ?? [], on: day)
        let measured = covered.filter { !$0.isEstimated }

        var usageSummary = DayUsageSummary(day: day)
        usageSummary.isWatched = !activeWatches.isEmpty
        usageSummary.isWhole = activeWatches.contains { !$0.isPartial }
        usageSummary.disconnected = dayWatches.filter(\.wasDisconnected).map(\.guardName).min()
        usageSummary.minutes = UsageSpan.minutes(in: covered)
        usageSummary.isEstimated =
            measured.count < covered.count && UsageSpan.minutes(in: measured) < usageSummary.minutes
        if activeWatches.contains(where: { $0.source == .extension && !$0.isPartial }) {
            usageSummary.browserMinutes = UsageSpan.minutes(
                in: measured.filter { $0.source == UsageReport.Source.extension.rawValue })
        }
        // The time of a zone change is unknown, so the zone that gives the smallest overrun is used.
        let zones = dayWatches.flatMap(\.zones).uniqued.compactMap(TimeZone.init(identifier:))
        let measuredUsage = (usage[day - 1] ?? []).filter { !$0.isEstimated } + measured
        let calendars =
            zones.isEmpty
            ? [calendar.historicalCalendar(on: day)] : zones.map { DayCalendar(settings: days, systemZone: $0) }
        usageSummary.overrunMinutes =
            calendars.map { overrun.minutes(on: day, of: measuredUsage, calendar: $0) }.min() ?? 0
        return usageSummary
    }
}
