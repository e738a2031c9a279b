import Foundation
import OffFoundation
import OffRules

/// An initial plan that is derived from the user's imported usage.
package struct PlanSuggestion: Equatable, Sendable {
    package private(set) var draft: PlanDraft
    /// The justification that is displayed with the plan.
    package let reason: String

    init(for summary: HistoryTotals, intervals: [UsageInterval], calendar: DayCalendar) {
        var (totalMilliseconds, nightMilliseconds, morningMilliseconds) = (0.0, 0.0, 0.0)
        for interval in intervals {
            let durationMilliseconds = Double(interval.range.count)
            let hour = calendar.moment(at: interval.start.addingTimeInterval(durationMilliseconds / 2000)).time.hour
            totalMilliseconds += durationMilliseconds
            if hour >= 22 || hour < 7 {
                nightMilliseconds += durationMilliseconds
            } else if hour < 12, !interval.day.weekday.isWeekend {
                morningMilliseconds += durationMilliseconds
            }
        }
        func percent(_ part: Double) -> Int { Int((100 * part / max(totalMilliseconds, 1)).rounded()) }

        if percent(nightMilliseconds) >= 30 {
            draft = PlanDraft(.sleep)
            reason =
                "\(percent(nightMilliseconds))% of your use falls between \(ClockTime(hour: 22).name) and \(ClockTime(hour: 7).name)."
        } else if percent(morningMilliseconds) >= 35 {
            draft = PlanDraft(.morningFocus)
            reason = "\(percent(morningMilliseconds))% of your use falls on weekday mornings."
        } else {
            (draft, reason) = Self.suggestDailyLimit(for: summary, intervals: intervals)
        }
        for total in summary.totals where total.minutes >= summary.minutes / 20 || total == summary.totals.first {
            switch total.app {
            case .app(let app): draft.firstRule.apps.append(app)
            case .site(let site): draft.firstRule.sites.append(site)
            }
        }
    }

    /// Estimated usage is a lower bound, because it omits the time after the last page or video was opened.
    private static func suggestDailyLimit(for summary: HistoryTotals, intervals: [UsageInterval]) -> (PlanDraft, String)
    {
        var limit = max(5, Int((summary.minutesPerDay * 2 / 3 / 5).rounded()) * 5)
        let isLowUsage = Double(limit) >= summary.minutesPerDay
        let measuredMinutes = HistoryTotals(intervals.filter { !$0.isEstimated })?.minutes ?? 0
        let reason: String
        if summary.isEstimated, isLowUsage || measuredMinutes < summary.minutes / 2 {
            limit = max(limit, 30)
            reason =
                "This history shows when you opened things and not how long you stayed, so your real use is likely "
                + "higher. Start with \(limit) minutes, and change it once Off has measured a week."
        } else if isLowUsage {
            reason = "You use little here, so a small limit keeps it that way."
        } else {
            reason = "Your use is spread over the day, so a limit of about a third less fits best."
        }
        var draft = PlanDraft(.halfHour)
        draft.firstRule.dailyMinutes = limit
        draft.name = PlanPreset(matching: draft.firstRule)?.name ?? "\(limit) minutes a day"
        return (draft, reason)
    }
}
