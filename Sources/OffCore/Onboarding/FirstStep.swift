import OffFoundation
import OffRules

/// A setup step that onboarding defers, and that Home offers while the plan is new.
package enum FirstStep: Sendable {
    case reason, baseline

    private static let daysOffered = 14

    /// Returns the steps to offer. `baseline` is included only if there are no scores, because scores start from it.
    package static func offered(plans: PlanTimeline, hasScores: Bool, at now: Moment) -> [FirstStep] {
        guard let first = plans.firstOwnPlan, now.day < first.effectiveFrom + daysOffered else { return [] }
        return (plans.latestDraft(at: now)?.reason.isEmpty == true ? [.reason] : []) + (hasScores ? [] : [.baseline])
    }
}

extension SettingKey where Value == Bool {
    static let hidesFirstSteps = device("hidesFirstSteps")
}
