import OffCore
import OffRules
import OffUI

/// Edits the plan's name, reason and replacement activity.
struct PlanDetailsScreen: View {
    @Environment(AnalyticsManager.self) private var analytics: AnalyticsManager?
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(\.dismiss) private var dismiss
    @Environment(\.reload) private var reload
    @State private var draft: PlanDraft
    @State private var displayed: PlanDraft
    @State private var error: PlanError?

    init(draft: PlanDraft, displayed: PlanDraft) {
        _draft = State(initialValue: draft)
        _displayed = State(initialValue: displayed)
    }

    var body: some View {
        Page("In your words", subtitle: "When an urge comes, Off shows you these. A change applies at once.") {
            Card {
                Field("The plan’s name") { TextField("The plan’s name", text: $draft.name) }
                IntentionFields(draft: $draft)
                if draft.replacement != displayed.replacement, !displayed.replacement.isEmpty {
                    Text("Before: \(displayed.replacement)").secondaryStyle(.footnote)
                }
            }
        }
        .actionBar(error: error) { Button("Save your words", action: savePlan).buttonStyle(.primary) }
        .onChange(of: draft) { error = nil }
    }

    private func savePlan() {
        guard planManager.save(draft, editedFrom: displayed, at: clock.currentMoment()) else {
            error = planManager.error
            return
        }
        analytics?.record(.did(.planSaved))
        reload()
        dismiss()
    }
}

struct PlanDetailsScreenPreviews: PreviewProvider {
    static var previews: some View {
        let plan = PlanDraft(.evening, apps: [.instagram])
        PlanDetailsScreen(draft: plan, displayed: plan).withPreviewManagers().previewDisplayName("No words yet")
    }
}
