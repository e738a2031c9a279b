import OffCore
import OffUI

/// Records the need that caused an urge, and suggests an alternative for it.
struct NeedCard: View {
    @Environment(ClockManager.self) private var clock
    @Environment(UrgeManager.self) private var urgeManager
    @State private var error: UrgeError?

    let pause: UrgeSnapshot

    var body: some View {
        Card("What is behind it?", subtitle: "Naming it is optional.") {
            Columns(minimum: 120, spacing: Theme.Space.extraSmall) {
                ForEach(UrgeNeed.allCases, id: \.self) { need in
                    Choice(need.name, isSelected: pause.need == need) { recordNeed(pause.need == need ? nil : need) }
                }
            }
            if let error { ErrorNotice(error) }
            if let need = pause.need {
                HStack(spacing: Theme.Space.medium) {
                    IconBadge(.lightbulb)
                    Text(need.suggestion).fullWidth()
                }
                .announcing(need.suggestion)
            }
        }
        .multilineTextAlignment(.leading)
    }

    private func recordNeed(_ need: UrgeNeed?) {
        urgeManager.setNeed(need, in: pause.id, at: clock.currentMoment())
        error = urgeManager.error
    }
}
