import OffCore
import OffDesktop
import OffRules
import OffUI

struct HoursStep: View {
    @Environment(AppState.self) private var appState
    @Environment(ClockManager.self) private var clock
    @Environment(GuardManager.self) private var guardManager: GuardManager?
    @Environment(OnboardingManager.self) private var onboarding
    @Environment(PlanManager.self) private var planManager
    @Environment(\.reload) private var reload

    var body: some View {
        @Bindable var onboarding = onboarding
        Page(
            "When may they open?", eyebrow: "Your plan",
            subtitle: "Pick something you can keep. You can add more rules later."
        ) {
            // The editor replaces the presets, because below them it would be off screen on a phone.
            if onboarding.isOwnPlan {
                Card("Your own days and hours") { HoursEditor(rule: $onboarding.draft.firstRule) }
                Button("Choose a preset instead") { onboarding.choose(.evening) }
                    .buttonStyle(.quiet)
                    .frame(maxWidth: .infinity)
            } else {
                presets
            }
        }
        .actionBar(error: onboarding.error) {
            Button("Start my plan", action: startPlan).buttonStyle(.primary)
        }
    }

    private var presets: some View {
        let selectedPreset = PlanPreset(matching: onboarding.draft.firstRule)
        return Columns(minimum: 280, spacing: Theme.Space.small) {
            ForEach(PlanPreset.allCases, id: \.self) { preset in
                OptionRow(
                    title: preset.name, detail: preset.summary, icon: icon(for: preset),
                    isSelected: preset == selectedPreset
                ) {
                    onboarding.choose(preset)
                }
            }
            OptionRow(title: "My own plan", detail: "Choose days, hours and limits", icon: .sliders, isSelected: false)
            {
                onboarding.chooseOwnPlan()
            }
        }
    }

    private func startPlan() {
        guard onboarding.finish(plans: planManager, at: clock.currentMoment()) else { return }
        appState.isAddingExtension = guardManager != nil
        reload()
    }

    private func icon(for preset: PlanPreset) -> Icon {
        switch preset {
        case .evening: .clock
        case .lunch: .meal
        case .morningFocus: .sunrise
        case .weekdayDetox: .calendar
        case .halfHour: .hourglass
        case .sleep: .moon
        }
    }
}
