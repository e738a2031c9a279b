import OffFoundation
import OffRules

/// The usage in a range of Days, totalled by Day, app and hour.
package struct UsageSummary: Equatable, Sendable {
    package struct AppTotal: Equatable, Sendable {
        package let app: AppOrSite
        package let minutes: Double
        package let opens: Int
    }

    /// The daily minutes that count toward one rule's limit, and the limit in effect on each Day.
    package struct LimitUsage: Identifiable, Equatable, Sendable {
        package let rule: Rule
        package let minutes: DailyMinutes
        package let limits: [Day: Int]

        package var id: String { rule.id }
    }

    private static let hours = (0..<24).map { ClockTime(hour: $0) }

    package let days: ClosedRange<Day>
    package let minutes: DailyMinutes
    /// One entry for each rule that has `dailyMinutes` on the last of `days`.
    package let limitUsages: [LimitUsage]
    /// The totals by app, in descending order of minutes.
    package let apps: [AppTotal]
    /// The totals for the 24 wall-clock hours, starting at midnight.
    package let minutesByHour: [Double]
    /// The minutes of the equally long period before `days`, excluding unmeasured Days and those of a break.
    package let previousMinutes: DailyMinutes
    package let isEstimated: Bool
    /// The last Days of the previous and next ranges, skipping ranges without usage.
    package let earlier: Day?
    package let later: Day?

    /// `intervals` must cover `sourceDays(of: days)`.
    package init(
        _ days: ClosedRange<Day>, of intervals: [UsageInterval], watched: Set<Day> = [], plans: PlanTimeline,
        calendar: DayCalendar, earlier: Day? = nil, later: Day? = nil
    ) {
        let extendedMinutes = DailyMinutes(
            intervals, watched: watched, in: (days.lowerBound - days.count)...days.upperBound)
        let intervalsInRange = intervals.filter { days.contains($0.day) }
        let appUsage = AppUsage.aggregate(intervals).filter { days.contains($0.day) }
        var byHour = Self.hours.map { _ in 0.0 }
        for span in UsageSpan.merging(intervalsInRange) {
            span.forEachSegment(cutAt: Self.hours, in: calendar) { byHour[$0.time.hour] += $1.minutes }
        }
        self.days = days
        self.earlier = earlier
        self.later = later
        minutes = extendedMinutes.filter(days.contains)
        limitUsages = Self.makeLimitUsages(on: days, minutes: minutes, of: intervalsInRange, under: plans)
        minutesByHour = byHour
        previousMinutes = extendedMinutes.filter { $0 < days.lowerBound && plans.planBreak(on: $0) == nil }
        isEstimated = appUsage.contains(where: \.isEstimated)
        apps = Dictionary(grouping: appUsage, by: \.app)
            .map { app, rows in
                AppTotal(app: app, minutes: rows.map(\.minutes).reduce(0, +), opens: rows.map(\.opens).reduce(0, +))
            }
            .sorted { $0.minutes == $1.minutes ? $0.app < $1.app : $0.minutes > $1.minutes }
    }

    static func sourceDays(of days: ClosedRange<Day>) -> ClosedRange<Day> {
        DailyMinutes.paddedRange(around: (days.lowerBound - days.count)...days.upperBound)
    }

    package var peakHour: ClockTime? {
        guard let maximumMinutes = minutesByHour.max(), maximumMinutes > 0 else { return nil }
        return minutesByHour.firstIndex(of: maximumMinutes).map { Self.hours[$0] }
    }

    private static func makeLimitUsages(
        on days: ClosedRange<Day>, minutes: DailyMinutes, of usage: [UsageInterval], under plans: PlanTimeline
    ) -> [LimitUsage] {
        (plans.plan(on: days.upperBound)?.draft.resolvedRules ?? []).filter { $0.dailyMinutes != nil }.map { rule in
            var limits: [Day: Int] = [:]
            for day in days where plans.planBreak(on: day) == nil {
                let ruleOnDay = plans.plan(on: day)?.draft.rule(named: rule.name)
                if ruleOnDay?.days.contains(day.weekday) == true { limits[day] = ruleOnDay?.dailyMinutes }
            }
            return LimitUsage(rule: rule, minutes: minutes.counting(only: usage.covered(by: rule)), limits: limits)
        }
    }
}

extension Double {
    /// This number of minutes as text, such as "under 1 min" or "2 h 5 min".
    package var durationText: String {
        let (hours, minutes) = Int(rounded()).quotientAndRemainder(dividingBy: 60)
        if hours == 0 { return minutes == 0 && self > 0 ? "under 1 min" : "\(minutes) min" }
        return minutes == 0 ? "\(hours) h" : "\(hours) h \(minutes) min"
    }
}
