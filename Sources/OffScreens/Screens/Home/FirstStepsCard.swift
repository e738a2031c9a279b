import OffCore
import OffUI

/// Lists the optional setup steps that onboarding skips.
struct FirstStepsCard: View {
    @Environment(AttributeManager.self) private var attributes
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(SettingsManager.self) private var settings

    var body: some View {
        let steps = FirstStep.offered(plans: planManager.timeline, hasScores: !attributes.scores.isEmpty, at: clock.now)
        if !steps.isEmpty, !settings.hidesFirstSteps {
            RowGroup("When you have a minute") {
                if steps.contains(.reason), let plan = planManager.latestDraft {
                    NavigationRow("Say what it is for", detail: "The pause shows you your own words.", icon: .quote) {
                        PlanDetailsScreen(draft: plan, displayed: plan)
                    }
                }
                if steps.contains(.baseline) {
                    NavigationRow(
                        "Rate how you have felt", detail: "It lets you see later what has changed.", icon: .progress
                    ) {
                        BaselineScreen()
                    }
                }
                Button("Do not offer this again") { settings.hideFirstSteps(at: clock.currentMoment()) }
                    .buttonStyle(.quiet)
            }
        }
    }
}
