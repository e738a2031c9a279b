import OffRules
import OffUI

/// A list row with the icon, title and description of `rule`. The title is prefixed with the kind of `change`.
struct RuleSummaryRow: View {
    let rule: Rule
    var change: PlanOutcome.RuleChange?

    var body: some View {
        HStack(alignment: .top, spacing: Theme.Space.medium) {
            RuleIconTile(rule: rule, size: 34)
            VStack(alignment: .leading, spacing: 2) {
                Text(title).font(.label).foregroundStyle(.primaryText)
                Text(rule.sentence).secondaryStyle()
            }
            .multilineTextAlignment(.leading)
            .fullWidth()
        }
        .accessibilityElement(children: .combine)
    }

    private var title: String {
        switch change {
        case .added: "New: \(rule.title)"
        case .changed: "Changed: \(rule.title)"
        case .removed: "Removed: \(rule.title)"
        case nil: rule.title
        }
    }
}
