import OffCore
import OffRules
import OffUI

/// Displays the plan's replacement activity, if it has one.
struct ReplacementCard: View {
    @Environment(PlanManager.self) private var planManager

    var body: some View {
        if let replacement = planManager.activePlan?.replacement, !replacement.isEmpty {
            Card(color: .accentFill) {
                VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
                    Eyebrow("Instead, you wanted to").foregroundStyle(.accent)
                    Text(replacement).font(.cardTitle)
                }
            }
            .multilineTextAlignment(.leading)
        }
    }
}
