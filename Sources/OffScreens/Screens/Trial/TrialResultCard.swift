import OffCore
import OffFoundation
import OffRules
import OffStatistics
import OffUI

/// Displays the verdict and its interval, or the reason that there is no verdict.
struct TrialResultCard: View {
    let outcome: TrialOutcome

    var body: some View {
        Card {
            VStack(alignment: .leading, spacing: Theme.Space.small) {
                Eyebrow("The result").foregroundStyle(.accent).heading(.h2)
                Text(outcome.sentence).font(.system(.body, design: .serif, weight: .semibold))
            }
            if let estimate = outcome.estimate {
                let axisLimit = IntervalBand.axisLimit(of: [estimate])
                VStack(spacing: 2) {
                    IntervalBand(estimate: estimate, axisLimit: axisLimit)
                    ChartLabels.spread(["−\(axisLimit)", "0", "+\(axisLimit)"])
                    Text("Points lower or higher on stricter days")
                }
                .secondaryStyle(.caption2)
                .chartSummary(
                    "\(outcome.trial.measure.name) on stricter days: \(estimate.difference.signedOneDecimalText) points, plausibly \(estimate.range)."
                )
            }
            if let caveat = outcome.caveat { Text(caveat).secondaryStyle() }
        }
    }
}
