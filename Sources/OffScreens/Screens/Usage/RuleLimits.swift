import OffRules
import OffUI

/// Displays today's usage against the limits of one rule.
struct RuleLimits: View {
    let ruleStatus: RuleStatus
    /// Whether to display the rule's title. It is `false` if the plan has only one rule.
    let isNamed: Bool

    var body: some View {
        let (rule, usageTotals) = (ruleStatus.rule, ruleStatus.spent)
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            if isNamed {
                HStack(spacing: Theme.Space.small) {
                    RuleIconTile(rule: rule, size: 28)
                    Text(rule.title).font(.control).heading(.h3).fullWidth()
                }
            }
            if let limit = rule.dailyMinutes {
                MeterRow(
                    name: "Minutes", amount: "\(Int(usageTotals.minutes)) of \(limit)",
                    fraction: usageTotals.minutes / Double(limit))
            }
            if let limit = rule.dailyOpens {
                MeterRow(
                    name: "Opens", amount: "\(usageTotals.opens) of \(limit)",
                    fraction: Double(usageTotals.opens) / Double(limit))
            }
            if let passes = ruleStatus.passUsage {
                MeterRow(
                    name: "Passes", amount: "\(passes.used) of \(passes.limit)",
                    fraction: Double(passes.used) / Double(passes.limit))
            }
        }
    }
}
