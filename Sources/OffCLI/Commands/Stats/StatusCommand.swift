import Foundation
import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffRules

extension Command {
    static let status = Command(name: "status", summary: "Show today, the plan, the streak, the months and the scores")
    {
        invocation in
        let managers = try invocation.managers(for: [.gate, .timeWonBack, .attributes, .access, .dns])
        if let dns = managers.dns, dns.setup.isOn { try await invocation.server(for: dns) }
        try invocation.console.report(StatusReport(managers)) {
            StatusText(managers: managers, console: invocation.console).text
        }
    }
}

private struct StatusReport: Encodable {
    struct MonthReport: Encodable {
        let month: Month
        let kept, partly, broken, unknown: Int
        @Nullable var rate: Double?

        private enum CodingKeys: String, CodingKey {
            case month = "month"
            case kept = "kept"
            case partly = "partly"
            case broken = "broken"
            case unknown = "unknown"
            case rate = "rate"
        }
    }

    struct ScoreReport: Encodable {
        let score: Double
        let momentum: Momentum

        private enum CodingKeys: String, CodingKey {
            case score = "score"
            case momentum = "momentum"
        }
    }

    struct DayReport: Encodable {
        let day: Day
        let state: DayState
        @Nullable var measured: UsageCompliance?
        let overrunMinutes: Double

        private enum CodingKeys: String, CodingKey {
            case day = "day"
            case state = "state"
            case measured = "measured"
            case overrunMinutes = "beyondMinutes"
        }
    }

    struct TimeReport: Encodable {
        let minutes, earlierMinutesPerDay, minutesPerDay: Double
        let days: Int
        let basis: TimeWonBack.Basis
        let measuredBy: TimeWonBack.MeasurementSource

        private enum CodingKeys: String, CodingKey {
            case minutes = "minutes"
            case earlierMinutesPerDay = "earlierMinutesPerDay"
            case minutesPerDay = "minutesPerDay"
            case days = "days"
            case basis = "basis"
            case measuredBy = "measuredBy"
        }
    }

    let today: Day
    let state: DayState?
    @Nullable var plan: PlanSnapshot?
    @Nullable var pendingPlan: PlanSnapshot?
    let streak: Streak
    let protection: Protection
    @Nullable var timeWonBack: TimeReport?
    let week: [DayReport]
    let months: [MonthReport]
    let scores: [Attribute: ScoreReport]

    @MainActor
    init(_ managers: AppManagers) {
        today = managers.clock.today
        state = managers.stats.weekDays.first { $0.day == managers.clock.today }?.state
        streak = managers.stats.streakMetrics
        protection = managers.protection.protection(at: managers.clock.now)
        week = managers.stats.weekDays.map { status in
            DayReport(
                day: status.day, state: status.state, measured: status.measured,
                overrunMinutes: managers.watch.usageSummary(of: status.day)?.overrunMinutes.roundedToFourDecimals ?? 0)
        }
        months = managers.stats.adherenceMonths.map { month in
            MonthReport(
                month: month.month, kept: month.count(of: .kept), partly: month.count(of: .partly),
                broken: month.count(of: .broken), unknown: month.count(of: .unknown),
                rate: month.rate?.roundedToFourDecimals
            )
        }
        scores = managers.attribute.scores.reduce(into: [:]) {
            $0[$1.attribute] = ScoreReport(score: $1.score.roundedToFourDecimals, momentum: $1.momentum)
        }
        plan = managers.plan.activePlan
        pendingPlan = managers.plan.pendingPlan
        timeWonBack = managers.stats.timeWonBack.map {
            TimeReport(
                minutes: $0.minutes.roundedToFourDecimals,
                earlierMinutesPerDay: $0.earlierAverage.roundedToFourDecimals,
                minutesPerDay: $0.presentAverage.roundedToFourDecimals, days: $0.days, basis: $0.basis,
                measuredBy: $0.measuredBy
            )
        }
    }

    private enum CodingKeys: String, CodingKey {
        case today = "today"
        case state = "state"
        case plan = "plan"
        case pendingPlan = "pendingPlan"
        case streak = "streak"
        case protection = "protection"
        case timeWonBack = "timeWonBack"
        case week = "week"
        case months = "months"
        case scores = "scores"
    }
}
