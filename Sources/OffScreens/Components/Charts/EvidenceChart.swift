import OffCore
import OffFoundation
import OffStatistics
import OffUI

/// Plots the estimate and interval of each of `findings` on a shared scale centred on zero.
struct EvidenceChart: View {
    let findings: [Finding]
    let comparison: Comparison

    var body: some View {
        VStack(spacing: Theme.Space.medium) {
            ForEach(findings.filter { $0.estimate != nil }, content: row)
            if findings.contains(where: { $0.estimate != nil }) { axis }
            ForEach(findings.filter { $0.estimate == nil }, content: row)
        }
    }

    private var axisLimit: Int { IntervalBand.axisLimit(of: findings.compactMap(\.estimate)) }

    private func row(for finding: Finding) -> some View {
        VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
            HStack(alignment: .firstTextBaseline, spacing: Theme.Space.small) {
                Text(finding.measure.name).font(.label).fixedSize()
                Text(finding.verdict.name).font(.system(.footnote, weight: .semibold)).foregroundStyle(
                    color(of: finding)
                ).fixedSize()
                Spacer(minLength: 0)
                if let estimate = finding.estimate {
                    Text("\(estimate.difference.signedOneDecimalText) (\(estimate.range))").secondaryStyle(.footnote)
                        .monospacedDigit()
                }
            }
            if let estimate = finding.estimate {
                IntervalBand(estimate: estimate, axisLimit: axisLimit)
            } else {
                Text(finding.detail).secondaryStyle(.footnote)
            }
        }
        .chartSummary("\(finding.measure.name): \(finding.verdict.name.lowercased()). \(finding.detail).")
    }

    private var axis: some View {
        VStack(spacing: 2) {
            ChartLabels.spread(["−\(axisLimit)", "0", "+\(axisLimit)"])
            Text("Points lower or higher on \(comparison == .kept ? "kept days" : "days of low use")")
        }
        .secondaryStyle(.caption2)
        .accessibilityHidden(true)
    }

    private func color(of finding: Finding) -> ThemeColor {
        finding.verdict == .higher ? .accent : finding.verdict == .lower ? .danger : .secondaryText
    }
}
