import Observation
import OffFoundation
import OffRules

/// Manages a new user's answers and current onboarding step. Each browser tab has its own instance.
@MainActor @Observable
package final class OnboardingManager {
    package enum Step: Int, CaseIterable, Sendable {
        case apps, hours
    }

    /// The navigation path after the first step. Going back removes the last element and keeps all answers.
    package var path: [Step] = [] {
        didSet { error = nil }
    }
    package var draft = PlanDraft(.evening)
    /// Whether the user is entering custom days and hours instead of selecting a preset.
    package private(set) var isOwnPlan = false
    package private(set) var error: PlanError?

    package init() { draft.firstRule.applyDefaultDailyPasses() }

    package var step: Step { path.last ?? .apps }

    package func choose(_ preset: PlanPreset) {
        draft.apply(preset)
        isOwnPlan = false
    }

    package func chooseOwnPlan() {
        draft.name = PlanDraft.defaultPlanName
        isOwnPlan = true
    }

    /// Applies a plan that was suggested from imported history, and keeps the user's own text fields.
    package func adopt(_ suggestion: PlanDraft) {
        (draft.name, draft.firstRule) = (suggestion.name, suggestion.firstRule)
        draft.firstRule.applyDefaultDailyPasses()
        isOwnPlan = PlanPreset(matching: suggestion.firstRule) == nil
    }

    /// Advances to the `hours` step if the app selection is valid.
    package func chooseHours() {
        // Validation uses preset hours, so that incomplete hours do not block the return to that step.
        var candidateDraft = draft
        candidateDraft.apply(.evening)
        error = .catching(candidateDraft.validate)
        if error == nil { path = [.hours] }
    }

    @discardableResult
    package func finish(plans: PlanManager, at now: Moment) -> Bool {
        plans.save(draft, at: now)
        error = plans.error
        return error == nil
    }
}
