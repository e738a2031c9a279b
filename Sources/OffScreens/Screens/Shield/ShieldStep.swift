import OffCore
import OffUI

/// The last onboarding step on an iPhone. It appears after the first plan is created, restored or synced.
struct ShieldStep: View {
    @Environment(ClockManager.self) private var clock
    @Environment(\.reload) private var reload

    let shield: ShieldManager

    var body: some View {
        Page(
            "Let Off hold you to it", eyebrow: "Last step",
            subtitle: "Your plan is saved. Screen Time can now shield each app while the plan has it closed."
        ) {
            ShieldSetUp(shield: shield)
        }
        .actionBar {
            Button(shield.isSetUp ? "Done" : "Go on without blocking") {
                shield.finishSetUp(at: clock.currentMoment())
                reload()
            }
            .buttonStyle(shield.isSetUp ? .primary : .quiet)
        }
    }
}
