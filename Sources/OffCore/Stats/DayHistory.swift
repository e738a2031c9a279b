import OffFoundation
import OffRules
import OffStorage

/// Combines plans, check-ins and usage summaries. It is the only type that computes the state of a Day.
package struct DayHistory: Equatable, Sendable {
    /// The maximum age in Days at which an unconfirmed Day can be confirmed.
    package static let confirmableDays = 31

    package let plans: PlanTimeline
    package let today: Day
    /// The usage summaries, oldest first.
    package let usageSummaries: [DayUsageSummary]
    private let checkIns: [CheckInSnapshot]
    private let checkInIndex: [Day: Int]
    private let usageSummaryIndex: [Day: Int]
    private let lastImportedDay: Day?

    package init(plans: PlanTimeline, checkIns: [CheckInSnapshot], usageSummaries: [DayUsageSummary] = [], today: Day) {
        self.plans = plans
        self.today = today
        self.usageSummaries = usageSummaries
        self.checkIns = checkIns
        checkInIndex = Self.makeIndex(of: checkIns.map(\.day))
        lastImportedDay = checkIns.lazy.filter { $0.source != nil }.map(\.day).max()
        usageSummaryIndex = Self.makeIndex(of: usageSummaries.map(\.day))
    }

    package init(_ records: Records, at now: Moment) {
        self.init(
            plans: PlanTimeline(records, at: now), checkIns: records.checkIns,
            usageSummaries: DayUsageSummarizer(records, calendar: now.calendar).watchedSummaries, today: now.day)
    }

    package var checkInDays: some Collection<Day> { checkInIndex.keys }

    package func checkIn(on day: Day) -> CheckInSnapshot? { checkInIndex[day].map { checkIns[$0] } }
    package func usageSummary(of day: Day) -> DayUsageSummary? { usageSummaryIndex[day].map { usageSummaries[$0] } }
    package func isWatched(_ day: Day) -> Bool { usageSummary(of: day)?.isWatched == true }
    package func watchedDays(in days: ClosedRange<Day>) -> Set<Day> { Set(days.filter(isWatched)) }

    package func status(of day: Day) -> DayStatus {
        let isPlanDay = plans.isPlanDay(day) && !isAfterImportedHabit(day)
        let measured = isPlanDay && day <= today ? usageSummary(of: day)?.verdict : nil
        let state = DayState(
            of: day, answers: checkIn(on: day)?.draft, measured: measured, isPlanDay: isPlanDay, today: today)
        return DayStatus(day: day, state: state, measured: measured)
    }

    /// The unconfirmed Days before today that can be confirmed as kept, oldest first.
    package var daysToConfirm: [Day] {
        ((today - Self.confirmableDays)..<today).filter { status(of: $0).isUnconfirmed }
    }

    /// All months from that of the first plan through the current one.
    package var months: [AdherenceMonth] {
        guard let first = plans.firstDay?.month, first <= today.month else { return [] }
        return (first...today.month).map { AdherenceMonth(month: $0, days: $0.days.map(status(of:))) }
    }

    /// Whether `day` is an unanswered Day between an imported habit's last entry and the first own plan. It had no plan.
    private func isAfterImportedHabit(_ day: Day) -> Bool {
        guard let lastImportedDay, day > lastImportedDay, day < today else { return false }
        return checkIn(on: day)?.adherence == nil && plans.plan(on: day)?.source != nil
    }

    private static func makeIndex(of days: [Day]) -> [Day: Int] {
        var index = [Day: Int](minimumCapacity: days.count)
        for (position, day) in days.enumerated() { index[day] = position }
        return index
    }
}
