import OffCore
import OffDesktop
import OffFoundation
import OffRules
import OffUI

/// Displays the measured usage of `day`, and asks whether the plan was kept.
struct PlanQuestion: View {
    @Environment(PlanManager.self) private var planManager
    @Environment(WatchManager.self) private var watch

    let day: Day
    @Binding var draft: CheckInDraft

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            if let measurementText = usageSummary?.sentence {
                Notice(isOverLimit ? "\(measurementText) \(adherenceHint)" : measurementText)
            }
            if let plan = planManager.timeline.plan(on: day), planManager.timeline.isPlanDay(day) {
                VStack(alignment: .leading, spacing: 2) {
                    Text("Did you keep your plan?").font(.control).heading(.h2)
                    Text(plan.draft.summary).secondaryStyle(.footnote).lineLimit(3)
                }
                adherencePicker
                if (isOverLimit && draft.adherence == .yes) || draft.measurementWrong {
                    Toggle("The measurement is wrong", isOn: $draft.measurementWrong).font(.label)
                }
            } else {
                Text("This is a rest day, so there is no plan to keep. How you felt still counts.").secondaryStyle()
            }
        }
        .checkInSurface()
    }

    private var usageSummary: DayUsageSummary? { watch.usageSummary(of: day) }
    private var isOverLimit: Bool { usageSummary?.verdict == .beyond && planManager.timeline.isPlanDay(day) }
    private var adherenceHint: String {
        draft.measurementWrong ? "A yes counts as kept." : "A yes counts as partly kept."
    }

    private var adherencePicker: some View {
        HStack(spacing: Theme.Space.extraSmall) {
            adherenceOption("Yes", .yes, icon: .check)
            adherenceOption("Partly", .partly, icon: .half)
            adherenceOption("No", .no, icon: .close)
        }
    }

    private func adherenceOption(_ title: String, _ adherence: PlanAdherence, icon: Icon) -> some View {
        Choice(isSelected: draft.adherence == adherence) {
            draft.adherence = adherence
        } content: {
            HStack(spacing: Theme.Space.extraSmall) {
                icon.image
                Text(title)
            }
        }
    }
}

extension View {
    /// Applies a card background with reduced padding, so that the check-in fits on a phone screen.
    func checkInSurface() -> some View { fullWidth().padding(Theme.Space.medium).cardSurface() }
}
