import OffCore
import OffFoundation
import OffRules
import OffUI

/// Lists the changes that saving `draft` would apply now and tomorrow. Renders nothing if `draft` is invalid.
struct ChangeTiming: View {
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager

    let draft: PlanDraft
    let displayed: PlanDraft

    var body: some View {
        if draft.rules != displayed.rules,
            let outcome = try? planManager.outcome(of: draft, editedFrom: displayed, at: clock.now)
        {
            // Pending changes to other rules are excluded, because this edit did not cause them.
            let editedRuleIDs = Set(PlanOutcome.changes(from: displayed, to: draft).map(\.rule.id))
            let deferredChanges = outcome.changesLater.filter { editedRuleIDs.contains($0.rule.id) }
            VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
                changeSummary("Now:", outcome.changesNow, color: .accent)
                if !deferredChanges.isEmpty {
                    changeSummary(
                        "From \(outcome.laterDay.name(relativeTo: clock.today)):", deferredChanges, color: .caution)
                }
            }
            .font(.footnote)
            .fullWidth()
        }
    }

    private func changeSummary(_ prefix: String, _ changes: [PlanOutcome.RuleChange], color: ThemeColor) -> some View {
        let sentences = changes.map { $0 == .removed($0.rule) ? $0.sentence : $0.rule.sentence }
        let description = changes.isEmpty ? "Today’s plan stays as it is." : sentences.joined(separator: " ")
        return (Text(prefix).bold().foregroundStyle(color) + Text(" " + description)).lineLimit(3)
    }
}
