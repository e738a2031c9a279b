import OffCore
import OffFoundation
import OffRules

/// The metrics of one week, which are the only input to both built-in and model-generated text.
package struct WeekMetrics: Equatable, Sendable {
    package enum Tone: Sendable {
        case good, mixed, hard
        /// Usage greatly exceeded the plan, regardless of the answers.
        case overrun
        /// Too many plan days are unanswered to evaluate the week.
        case sparse
        /// The week had no plan day, for example during a break.
        case resting
    }

    /// An attribute's mean rating, rounded to 0.1 so that `change` equals the difference of the displayed values.
    package struct Rating: Identifiable, Equatable, Sendable {
        package let attribute: Attribute
        package let mean: Double
        package let meanBefore: Double?

        package var id: Attribute { attribute }
        package var change: Double? { meanBefore.map { ((mean - $0) * 10).rounded() / 10 } }
    }

    /// The number of check-ins, or of watched days, that a week needs for an insight.
    package static let minimumDayCount = 4
    private static let minimumRatingCount = 3

    /// The Monday of the week.
    package let week: Day
    /// The days from Monday to Sunday.
    package let days: [DayCard]
    /// `nil` if the previous week had no answered plan day, a different number of plan days, or a break.
    package let previousKeptDayCount: Int?
    package let ratings: [Rating]
    package let urges: UrgePattern
    package let resisted: Int
    /// The number of pauses at a blocked site whose outcome was `gaveIn`.
    package let passes: Int
    package let use: WeekUsage?
    /// Whether at least three days have a mood and their mean is at most 2.
    let wasMoodLow: Bool
    /// The plan on the last day of the week.
    let plan: PlanDraft?
    /// The plan's rules, sorted by descending amount of matching usage and pauses.
    let rules: [Rule]
    let dayStart: ClockTime

    /// `urges` and `usage` must cover `sourceDays(of: week)`.
    package init(
        week: Day, dayHistory: DayHistory, urges: [UrgeSnapshot], usage: [UsageInterval], moods: [MoodSnapshot] = [],
        trials: Trials = Trials(), at now: Moment
    ) {
        let moodValues = moods.filter { $0.day.monday == week }.map(\.value)
        wasMoodLow = moodValues.count >= Self.minimumRatingCount && moodValues.mean ?? 5 <= 2
        let pauses = urges.filter { $0.day.monday == week }.resolvingOutcomes(using: usage, at: now.instant)
        let hadBreak = dayHistory.plans.hasBreak(in: (week - 7)...(week - 1))
        let previousStates = (week - 7).week.map { dayHistory.status(of: $0).state }
        self.week = week
        days = week.week.map { DayCard(day: $0, dayHistory: dayHistory, urges: pauses) }
        let isComparable = !hadBreak && previousStates.count { $0 == .rest } == days.count { $0.state == .rest }
        previousKeptDayCount =
            isComparable && previousStates.contains(where: \.isAnswered) ? previousStates.count { $0 == .kept } : nil
        ratings = Attribute.allCases.compactMap { attribute in
            Self.mean(of: attribute, week: week, dayHistory: dayHistory).map {
                Rating(
                    attribute: attribute, mean: $0,
                    meanBefore: hadBreak ? nil : Self.mean(of: attribute, week: week - 7, dayHistory: dayHistory))
            }
        }
        self.urges = UrgePattern(pauses, at: now)
        resisted = pauses.count { $0.outcome == .resisted }
        passes = pauses.count { $0.outcome == .gaveIn && $0.app != nil }
        use = WeekUsage(week: week, dayHistory: dayHistory, usage: usage, trials: trials, calendar: now.calendar)
        plan = dayHistory.plans.plan(on: week + 6)?.draft
        rules = Self.sortRulesByStrain(plan, use: use, pauses: pauses)
        dayStart = now.dayStart
    }

    /// Returns the days of `week` and the previous week, plus the margin needed to detect whether measurement was
    /// active.
    package static func sourceDays(of week: Day) -> ClosedRange<Day> {
        DailyMinutes.paddedRange(around: (week - 7)...(week + 6))
    }

    package static func hasEnoughData(_ week: Day, in dayHistory: DayHistory) -> Bool {
        max(week.week.count { dayHistory.checkIn(on: $0) != nil }, week.week.count(where: dayHistory.isWatched))
            >= minimumDayCount
    }

    package var checkIns: Int { days.count { $0.checkIn != nil } }
    package var planDays: Int { days.count { $0.state != .rest && $0.state != .upcoming } }
    package var answeredDayCount: Int { days.count(where: \.state.isAnswered) }
    /// `watchedDayCount` counts the watched plan days, and `within` counts those that stayed within the plan.
    package var watchedDayCount: Int { days.count { $0.status.measured != nil } }
    package var within: Int { days.count { $0.status.measured == .within } }
    package var kept: Int { count(of: .kept) }

    package func count(of state: DayState) -> Int { days.count { $0.state == state } }

    package var tone: Tone {
        guard planDays > 0 else { return .resting }
        let hasEnoughAnswers = answeredDayCount > 0 && planDays - answeredDayCount < 3
        let adherenceRate = (Double(kept) + Double(count(of: .partly)) / 2) / Double(max(1, answeredDayCount))
        if hasEnoughAnswers, adherenceRate < 0.45 { return .hard }
        if use?.isSevereOverrun == true { return .overrun }
        return !hasEnoughAnswers ? .sparse : adherenceRate >= 0.8 ? .good : .mixed
    }

    /// Whether the week had strong urges, frequent passes, a low mood or a large drop in a rating.
    var hadHighStrain: Bool {
        let meanUrgeStrength = days.compactMap(\.checkIn?.urgeLevel).map { Double($0.strength) }.mean ?? 0
        return meanUrgeStrength >= 2 || passes >= 3 || wasMoodLow || ratings.contains { $0.change ?? 0 <= -1.5 }
    }

    /// Whether the week qualifies for a stricter plan.
    var wasEasy: Bool {
        tone == .good && !hadHighStrain && use?.totalOverrunMinutes ?? 0 == 0 && use?.isDisputed != true
    }

    /// The days that count as kept although unwatched usage exceeded the plan.
    var unverifiedDays: [Day] {
        days.filter { $0.state == .kept && use?.overrunMinutesByDay[$0.day] != nil }.map(\.day)
    }

    /// The days with the worst adherence, with ties broken by urge strength and then pause count. It has several
    /// elements only if all three are equal.
    package var hardestDays: [DayCard] {
        func computeStrain(_ card: DayCard) -> (Int, Int, Int) {
            let answer = card.state == .broken ? 2 : card.state == .partly ? 1 : 0
            return (answer, card.checkIn?.urgeLevel?.strength ?? 0, card.pauses.count)
        }
        guard let maximumStrain = days.map(computeStrain).max(by: <),
            maximumStrain >= (0, UrgeLevel.persistent.strength, 0)
        else { return [] }
        return days.filter { computeStrain($0) == maximumStrain }
    }

    var violationWeekdays: [Weekday] { days.filter { $0.state == .partly || $0.state == .broken }.map(\.day.weekday) }
    /// The most frequently reported need, or `nil` if none was reported twice.
    var mostFrequentNeed: UrgeNeed? { urges.needs.first { $0.count > 1 }?.need }

    private static func mean(of attribute: Attribute, week: Day, dayHistory: DayHistory) -> Double? {
        let values = week.week.compactMap { dayHistory.checkIn(on: $0)?.ratings[attribute] }.map { Double($0.rawValue) }
        return values.count < minimumRatingCount ? nil : values.mean.map { ($0 * 10).rounded() / 10 }
    }

    /// A rule for the whole plan matches all usage, so it sorts last.
    private static func sortRulesByStrain(_ plan: PlanDraft?, use: WeekUsage?, pauses: [UrgeSnapshot]) -> [Rule] {
        func computeStrain(_ rule: Rule) -> Int {
            rule.isWholePlan
                ? -1
                : 7 * (use?.dailyMinutesByRule[rule.id] ?? 0) + 5
                    * pauses.compactMap(\.target).count(where: rule.covers)
        }
        return (plan?.rules ?? []).map { ($0, computeStrain($0)) }.sorted { $0.1 > $1.1 }.map(\.0)
    }
}
