import OffRules
import OffUI

/// Opens an unsaved suggestion in `RuleScreen` if it changes a rule, and otherwise in `PlanDetailsScreen`.
struct SuggestedChangeScreen: View {
    let draft: PlanDraft
    let plan: PlanDraft

    var body: some View {
        if let change = PlanOutcome.changes(from: plan, to: draft).first {
            RuleScreen(RuleForm(change.rule, in: plan))
        } else {
            PlanDetailsScreen(draft: draft, displayed: plan)
        }
    }
}

struct SuggestedChangeScreenPreviews: PreviewProvider {
    static var previews: some View {
        let plan = PlanDraft(.evening, apps: [.instagram])
        SuggestedChangeScreen(draft: PlanDraft(.lunch, apps: [.instagram]), plan: plan).withPreviewManagers()
            .previewDisplayName("Other hours")
    }
}
