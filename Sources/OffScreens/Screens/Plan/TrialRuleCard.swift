import OffRules
import OffUI

/// The rule that a trial adds on a stricter Day. It is not part of the plan, so it cannot be edited here.
struct TrialRuleCard: View {
    let rule: Rule

    var body: some View {
        Card {
            HStack(spacing: Theme.Space.medium) {
                RuleIconTile(rule: rule, size: 44)
                VStack(alignment: .leading, spacing: 2) {
                    Text(rule.title).font(.cardTitle).heading(.h2)
                    Text(rule.boundary == .never ? "Closed on stricter days" : "In force on stricter days")
                        .font(.label)
                        .foregroundStyle(.secondaryText)
                }
                .fullWidth()
            }
            Text(Trial.sentence(for: rule)).font(.subheadline)
        }
    }
}
