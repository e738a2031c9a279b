import OffFoundation
import OffRules

/// Why a Day takes no answer about keeping the plan.
package enum IgnoredAdherence: Equatable, Sendable {
    case noPlan(Day)
    case restDay(Day)

    /// `nil` if `day` is a plan day.
    package init?(on day: Day, plans: PlanTimeline) {
        guard !plans.isPlanDay(day) else { return nil }
        self = plans.plan(on: day) == nil ? .noPlan(day) : .restDay(day)
    }

    package var message: String {
        switch self {
        case .noPlan(let day): "\(day.longName) had no plan, so a yes, partly or no does not count."
        case .restDay(let day): "\(day.longName) is a rest day, so a yes, partly or no does not count."
        }
    }
}
