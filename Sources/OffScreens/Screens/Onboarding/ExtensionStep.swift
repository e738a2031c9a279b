import OffCore
import OffDesktop
import OffRules
import OffUI

/// The last onboarding step on a computer.
struct ExtensionStep: View {
    @Environment(AccessManager.self) private var access
    @Environment(AppState.self) private var appState
    @Environment(PlanManager.self) private var planManager

    var body: some View {
        Page(
            "Let Off hold you to it", eyebrow: "Last step",
            subtitle: "Your plan is saved. Off’s browser extension puts a pause in front of whatever it closes."
        ) {
            if let rule = planManager.activePlan?.draft.firstRule {
                HStack(spacing: Theme.Space.medium) {
                    RuleIconTile(rule: rule, size: 44)
                    Text(rule.sentence).fullWidth()
                }
                .padding(Theme.Space.regular)
                .cardSurface()
            }
            ExtensionSteps()
            LoginCard()
        }
        .actionBar {
            let isPaired = !access.devices(.guard).isEmpty
            Button(isPaired ? "Done" : "Go on without blocking") { appState.isAddingExtension = false }
                .buttonStyle(isPaired ? .secondary : .quiet)
        }
    }
}
