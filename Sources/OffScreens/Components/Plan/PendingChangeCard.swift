import OffCore
import OffFoundation
import OffRules
import OffUI

/// Displays the pending, less strict plan, with a button that cancels it.
struct PendingChangeCard: View {
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(\.reload) private var reload
    @State private var error: PlanError?

    let plan: PlanSnapshot

    var body: some View {
        Card(color: .cautionFill) {
            VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
                Label("A change starts \(startDayText)", icon: .hourglass).font(.control).foregroundStyle(.caution)
                if changes.isEmpty { Text(plan.draft.summary).font(.subheadline) }
            }
            ForEach(changes, id: \.self) { RuleSummaryRow(rule: $0.rule, change: $0) }
            if let error { ErrorNotice(error) }
            Button("Cancel the change", action: cancelChange).buttonStyle(.compact)
        }
    }

    private var changes: [PlanOutcome.RuleChange] {
        planManager.activePlan.map { PlanOutcome.changes(from: $0.draft, to: plan.draft) } ?? []
    }

    private var startDayText: String {
        let name = plan.effectiveFrom.name(relativeTo: clock.today)
        return plan.effectiveFrom == clock.today + 1 ? name : "on \(name)"
    }

    private func cancelChange() {
        planManager.cancelPendingChange(at: clock.currentMoment())
        error = planManager.error
        reload()
    }
}
