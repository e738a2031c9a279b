import OffCore
import OffFoundation
import OffRules

/// One week's usage, compared with the previous week and with the plan.
package struct WeekUsage: Equatable, Sendable {
    /// The mean overrun per plan day above which a week is never rated as good.
    private static let severeOverrunMinutesPerDay = 10

    package let minutes: Int
    /// The previous week's usage, or `nil` if the two weeks are not comparable.
    package let minutesBefore: Int?
    package let isEstimated: Bool
    /// The overrun of each day, watched or not, that exceeds the grace period. Disputed days are excluded.
    package let overrunMinutesByDay: [Day: Int]
    package let isSevereOverrun: Bool
    /// The mean usage that each rule's limit counts per plan day, keyed by rule id. Stricter trial days are excluded.
    let dailyMinutesByRule: [String: Int]
    /// The part of `dailyMinutesByRule` within the rule's open hours, which is all that a higher limit would allow.
    let dailyOpenMinutesByRule: [String: Int]
    /// The hour with the most usage.
    let peakHour: ClockTime?
    /// Whether the user marked a measurement in this week as wrong.
    let isDisputed: Bool

    /// Returns `nil` if no day of `week` has usage data.
    init?(week: Day, dayHistory: DayHistory, usage: [UsageInterval], trials: Trials, calendar: DayCalendar) {
        let (plans, days) = (dayHistory.plans, (week - 7)...(week + 6))
        let bothWeeks = DailyMinutes(
            usage, watched: dayHistory.watchedDays(in: WeekMetrics.sourceDays(of: week)), in: days)
        let (currentWeek, previousWeek) = (bothWeeks.filter { $0 >= week }, bothWeeks.filter { $0 < week })
        guard currentWeek.dayCount > 0 else { return nil }
        let weekUsage = usage.filter { $0.day.monday == week }
        minutes = Int(currentWeek.total.rounded())
        isEstimated = weekUsage.contains(where: \.isEstimated)
        // Measurement that started or stopped within the two weeks would appear as an increase or a decrease.
        let agreesWithAverages =
            (currentWeek.total > previousWeek.total) == (currentWeek.average ?? 0 > previousWeek.average ?? 0)
        let usageDayCounts = [currentWeek, previousWeek].map { $0.byDay.count { $0.value > 0 } }
        let hasSimilarCoverage =
            (previousWeek.dayCount > 0 && abs(currentWeek.dayCount - previousWeek.dayCount) <= 2 && agreesWithAverages)
            || (dayHistory.watchedDays(in: days).isEmpty && usageDayCounts[0] == usageDayCounts[1])
        let disputedDays = days.filter { dayHistory.checkIn(on: $0)?.measurementWrong == true }
        isDisputed = disputedDays.contains { $0 >= week }
        // Usage on these days results from the trial's random assignment, so it is not representative.
        let stricterDays = days.filter { trials.kind(on: $0) == .stricter }
        let isComparable =
            hasSimilarCoverage && disputedDays.isEmpty && stricterDays.isEmpty && !plans.hasBreak(in: days)
        minutesBefore = isComparable ? Int(previousWeek.total.rounded()) : nil

        let planDays = week.week.filter(plans.isPlanDay)
        let overrun = OverrunCalculator(plans: plans)
        var overrunByDay: [Day: Int] = [:]
        for day in planDays where !disputedDays.contains(day) {
            // Estimates from an import are never beyond the plan, as in a watched Day's tally.
            let measured = usage.filter { (day - 1...day).contains($0.day) && !$0.isEstimated }
            let minutes =
                dayHistory.isWatched(day)
                ? dayHistory.usageSummary(of: day)?.overrunMinutes ?? 0
                : overrun.minutes(on: day, of: measured, calendar: calendar.historicalCalendar(on: day))
            if minutes > DayUsageSummary.toleranceMinutes { overrunByDay[day] = Int(minutes.rounded()) }
        }
        overrunMinutesByDay = overrunByDay
        isSevereOverrun = overrunByDay.values.reduce(0, +) > Self.severeOverrunMinutesPerDay * planDays.count

        let historicalCalendar = calendar.historicalCalendar(on: week + 3)
        peakHour = UsageSummary(week.week, of: weekUsage, plans: PlanTimeline(), calendar: historicalCalendar).peakHour
        var (totalByRule, openByRule): ([String: Int], [String: Int]) = ([:], [:])
        for rule in plans.plan(on: week + 6)?.draft.resolvedRules ?? [] {
            let countedDays = currentWeek.filter {
                planDays.contains($0) && rule.days.contains($0.weekday) && !stricterDays.contains($0)
            }
            let covered = weekUsage.covered(by: rule).filter { countedDays[$0.day] != nil }
            guard !covered.isEmpty else { continue }
            var open = 0.0
            for span in UsageSpan.merging(covered) {
                span.forEachSegment(cutAt: rule.boundary.edges, in: historicalCalendar) {
                    if rule.hours(at: $0) == .open { open += $1.minutes }
                }
            }
            totalByRule[rule.id] = Int(UsageSpan.minutes(in: covered)) / countedDays.dayCount
            openByRule[rule.id] = Int(open) / countedDays.dayCount
        }
        (dailyMinutesByRule, dailyOpenMinutesByRule) = (totalByRule, openByRule)
    }

    package var totalOverrunMinutes: Int { overrunMinutesByDay.values.reduce(0, +) }
}
