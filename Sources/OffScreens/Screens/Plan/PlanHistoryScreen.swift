import OffApp
import OffCore
import OffFoundation
import OffRules
import OffUI

struct PlanHistoryScreen: View {
    @Environment(PlanManager.self) private var planManager

    var body: some View {
        Page("Plan history", subtitle: "Each day is judged by the plan it had, so a change never rewrites your past.") {
            PaginatedList(planManager.planHistory, pageSize: 10) { plan in
                Card {
                    VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
                        let isActive = plan.id == planManager.activePlan?.id
                        let startDateText = plan.effectiveFrom.nameWithYear
                        Eyebrow(isActive ? "In force since \(startDateText)" : "From \(startDateText)")
                            .foregroundStyle(isActive ? .accent : .secondaryText)
                        Text(plan.name).font(.cardTitle).heading(.h2)
                        if !plan.reason.isEmpty { Text("“\(plan.reason)”").secondaryStyle() }
                    }
                    rules(of: plan)
                }
            }
        }
    }

    @ViewBuilder private func rules(of plan: PlanSnapshot) -> some View {
        let previousPlan = planManager.planHistory.drop { $0.id != plan.id }.dropFirst().first
        let changes = previousPlan.map { PlanOutcome.changes(from: $0.draft, to: plan.draft) } ?? []
        ForEach(plan.rules) { rule in RuleSummaryRow(rule: rule, change: changes.first { $0.rule == rule }) }
        ForEach(changes.filter { $0 == .removed($0.rule) }, id: \.self) { RuleSummaryRow(rule: $0.rule, change: $0) }
    }
}

struct PlanHistoryScreenPreviews: PreviewProvider {
    static var previews: some View {
        PlanHistoryScreen().withPreviewManagers().previewDisplayName("Two versions")
        PlanHistoryScreen().withPreviewManagers(.severalRules).previewDisplayName("Several rules")
    }
}
