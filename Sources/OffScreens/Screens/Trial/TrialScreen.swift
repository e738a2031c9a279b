import OffApp
import OffCore
import OffFoundation
import OffRules
import OffUI

/// Displays the running or latest trial, or `TrialSetup` if there is none.
struct TrialScreen: View {
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(StatsManager.self) private var stats
    @Environment(TrialManager.self) private var trialManager
    @Environment(\.reload) private var reload
    @State private var isStartingAnother = false
    @State private var isConfirmingStop = false
    @State private var error: TrialError?

    var body: some View {
        let progress = trialManager.trials.progress(plans: planManager.timeline, at: clock.now)
        if let progress, let outcome = stats.trialOutcome, !isStartingAnother {
            page(progress, outcome)
        } else if let plan = planManager.latestDraft {
            TrialSetup(plan: plan) { isStartingAnother = false }
        } else {
            Page("Run a trial") { ErrorNotice(TrialError.noPlan) }
        }
    }
}

extension TrialScreen {
    private func page(_ progress: TrialProgress, _ outcome: TrialOutcome) -> some View {
        Page("Your trial", width: Theme.Width.wide) {
            if let notice = progress.notice { Notice(notice, kind: .caution) }
            Columns {
                VStack(spacing: Theme.Space.regular) {
                    if progress.state != .running { TrialResultCard(outcome: outcome) }
                    progressCard(progress)
                }
                VStack(spacing: Theme.Space.regular) {
                    if progress.elapsedDayCount > 0 { TrialDaysCard(outcome: outcome) }
                    if progress.state == .running { runningControls(outcome) } else { finishedControls(progress.trial) }
                    previousTrialsCard
                }
            }
        }
        .alert("Stop this trial?", isPresented: $isConfirmingStop) {
            Button("Stop", role: .destructive, action: stopTrial)
        } message: {
            Text("It ends with today. You will see your averages, but get no verdict.")
        }
    }

    private func progressCard(_ progress: TrialProgress) -> some View {
        let (trial, days) = (progress.trial, progress.trial.length.days)
        return Card(progress.headline, subtitle: progress.detail) {
            if progress.state == .running {
                MeterRow(
                    name: "Days", amount: "\(progress.elapsedDayCount) of \(days)",
                    fraction: Double(progress.elapsedDayCount) / Double(days))
            }
            Text(Trial.sentence(for: trial.rule))
            if progress.state == .running {
                Text(
                    "Rate your \(trial.measure == .wellbeing ? "day" : trial.measure.rawValue) in each check-in. You learn each kind of day on the evening before, and the result on \(trial.end.longName)."
                )
                .secondaryStyle()
            }
        }
    }

    @ViewBuilder private func runningControls(_ outcome: TrialOutcome) -> some View {
        Notice(outcome.sentence)
        if let error { ErrorNotice(error) }
        if clock.now.furthestDay + 1 < outcome.trial.end {
            Button("Stop the trial", role: .destructive) { isConfirmingStop = true }.buttonStyle(.quiet)
        }
    }

    @ViewBuilder private func finishedControls(_ trial: Trial) -> some View {
        if let plan = planManager.latestDraft, !trial.days.isEmpty {
            if plan.alreadyEnforces(trial.rule, dayStart: clock.now.dayStart) {
                Notice("Your plan now closes all that this rule did.", kind: .success)
            } else {
                NavigationLink("Keep the rule in my plan") {
                    RuleScreen(RuleForm(trial.permanentRule(in: plan), in: plan))
                }
                .buttonStyle(.secondary)
            }
        }
        Button("Run another trial") { isStartingAnother = true }.buttonStyle(.secondary)
    }

    @ViewBuilder private var previousTrialsCard: some View {
        if !stats.earlierTrialOutcomes.isEmpty {
            Card("Earlier trials") {
                ForEach(stats.earlierTrialOutcomes, id: \.trial.id) { outcome in
                    let range = outcome.estimate.map { " The true effect is plausibly \($0.range)." } ?? ""
                    TitleAndDetail(
                        "From \(outcome.trial.from.nameWithYear)",
                        detail: "\(Trial.sentence(for: outcome.trial.rule)) \(outcome.sentence)\(range)")
                }
            }
        }
    }

    private func stopTrial() {
        error = trialManager.stop(at: clock.currentMoment()) ? nil : trialManager.error
        reload()
    }
}

struct TrialScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { TrialScreen() }.withPreviewManagers().previewDisplayName("Before the first")
        NavigationStack { TrialScreen() }.withPreviewManagers(.inATrial).previewDisplayName("Running")
        NavigationStack { TrialScreen() }.withPreviewManagers(.afterATrial).previewDisplayName("Finished")
    }
}
