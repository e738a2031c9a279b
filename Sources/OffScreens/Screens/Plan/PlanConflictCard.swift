import OffCore
import OffFoundation
import OffRules
import OffUI

/// A part of the plan that was edited on two devices: the edit that counts, beside the one that lost.
struct PlanConflictCard: View {
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(\.reload) private var reload
    @State private var error: PlanError?

    let conflict: PlanConflict

    var body: some View {
        Card("Edited on two devices", subtitle: conflict.title, color: .cautionFill) {
            section("The later edit, which stays", value: conflict.current)
            section("The earlier edit", value: conflict.other)
            if let error { ErrorNotice(error) }
            HStack(spacing: Theme.Space.small) {
                Button("Keep the later") { resolve { planManager.dismissConflicts(in: conflict.part, at: $0) } }
                Button("Use the earlier") { resolve { planManager.accept(conflict, at: $0) } }
            }
            .buttonStyle(.compact)
        }
    }

    private func section(_ title: String, value: PlanPartValue) -> some View {
        VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
            Text(title).font(.control)
            Text(value.summary).font(.subheadline)
        }
    }

    private func resolve(_ action: (Moment) -> Bool) {
        error = action(clock.currentMoment()) ? nil : planManager.error
        reload()
    }
}
