import OffApp
import OffCore
import OffFoundation
import OffRules
import OffUI

/// Displays a card for each rule, the controls that add a rule, and the combined weekly schedule.
struct PlanScreen: View {
    @Environment(ClockManager.self) private var clock
    @Environment(GateManager.self) private var gate
    @Environment(PlanManager.self) private var planManager
    @State private var form: RuleForm?

    var body: some View {
        Page(
            "Your plan", subtitle: "A tighter change applies at once. A looser one waits for tomorrow.",
            width: Theme.Width.wide
        ) {
            if let latest = planManager.latestDraft {
                let today = planManager.activePlan?.draft ?? latest
                Columns {
                    VStack(spacing: Theme.Space.regular) {
                        ForEach(planManager.timeline.findConflicts(at: clock.now)) { PlanConflictCard(conflict: $0) }
                        if let pending = planManager.pendingPlan { PendingChangeCard(plan: pending) }
                        rules(today: today, latest: latest)
                        addRuleSection(to: latest)
                    }
                    VStack(spacing: Theme.Space.regular) {
                        PlanWeekCard(plan: today, now: clock.now)
                        navigationRows(latest)
                    }
                }
            }
        }
        // The destination is attached to the screen, because a concurrent write can remove a card.
        .navigationDestination(item: $form) { RuleScreen($0) }
        .trackScreenView(.plan)
    }
}

extension PlanScreen {
    @ViewBuilder private func rules(today: PlanDraft, latest: PlanDraft) -> some View {
        let status = gate.status(at: clock.now)
        ForEach(status.ruleStatuses.filter { !$0.isTrial }) { ruleStatus in
            let pendingRule = latest.rule(named: ruleStatus.rule.name)
            RuleCard(
                rule: ruleStatus.rule, state: status.state(of: ruleStatus, at: clock.now), now: clock.now,
                note: pendingRule == nil ? "A waiting change removes this rule." : nil
            ) {
                form = RuleForm(pendingRule ?? ruleStatus.rule, in: latest)
            }
        }
        ForEach(status.ruleStatuses.filter(\.isTrial)) { TrialRuleCard(rule: $0.rule) }
        ForEach(latest.rules.filter { today.rule(named: $0.name) == nil }) { rule in
            RuleCard(rule: rule, state: nil, now: clock.now, note: "This rule starts with the waiting change.") {
                form = RuleForm(rule, in: latest)
            }
        }
    }

    @ViewBuilder private func addRuleSection(to plan: PlanDraft) -> some View {
        if plan.rules.count < PlanDraft.ruleLimit {
            Button("Add a rule", systemImage: Icon.plus.rawValue) { form = RuleForm(newRuleIn: plan) }
                .buttonStyle(.primary)
            let templates = RuleTemplate.offered(for: plan)
            if !templates.isEmpty {
                RowGroup("Ready-made rules") {
                    ForEach(templates, id: \.self) { template in
                        Button(action: { form = RuleForm(template.rule, in: plan) }) {
                            RowLabel(template.name, detail: template.summary, icon: icon(for: template)).inRowGroup()
                        }
                        .buttonStyle(.plain)
                    }
                }
            }
        } else {
            Notice(PlanError.tooManyRules.localizedDescription)
        }
    }

    private func navigationRows(_ plan: PlanDraft) -> some View {
        RowGroup {
            NavigationRow(
                "In your words", detail: plan.reason.isEmpty ? "The plan’s name, and your reason" : plan.reason.quoted,
                icon: .quote
            ) {
                PlanDetailsScreen(draft: plan, displayed: plan)
            }
            NavigationRow("Breaks", detail: "For a holiday or an illness", icon: .leaf) {
                BreaksScreen(today: clock.today)
            }
            NavigationRow("Plan history", detail: planManager.planHistory.count.counting("version"), icon: .history) {
                PlanHistoryScreen()
            }
        }
    }

    private func icon(for template: RuleTemplate) -> Icon {
        switch template {
        case .noShortVideos: .film
        case .notAtWork: .briefcase
        case .notInBed: .moon
        }
    }
}

struct PlanScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { PlanScreen() }.withPreviewManagers(.firstDay).previewDisplayName("One rule")
        NavigationStack { PlanScreen() }.withPreviewManagers(.severalRules).previewDisplayName("Several rules")
    }
}
