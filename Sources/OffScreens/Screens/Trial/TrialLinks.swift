import OffCore
import OffRules
import OffUI

/// The Home row with today's kind and the trial's progress. It links to the result for a week after the trial ends.
struct TrialRow: View {
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(TrialManager.self) private var trialManager

    var body: some View {
        if let progress = trialManager.trials.progress(plans: planManager.timeline, at: clock.now), progress.isCurrent {
            let detail = progress.state == .finished ? "See what it found." : progress.detail
            let conflictText = progress.notice == nil ? "" : " A second trial, from another device, was set aside."
            RowGroup { NavigationRow(progress.headline, detail: detail + conflictText, icon: .half) { TrialScreen() } }
        }
    }
}

/// Links from the observational comparison to `TrialScreen`.
struct TrialLink: View {
    @Environment(TrialManager.self) private var trialManager

    var body: some View {
        NavigationLink(trialManager.trials.effective.isEmpty ? "Find out with a trial" : "See your trial") {
            TrialScreen()
        }
        .buttonStyle(.compact)
    }
}
