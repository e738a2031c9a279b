import OffApp
import OffCore
import OffUI

/// Displays the evidence for the summary on the Progress screen.
struct EvidenceScreen: View {
    @Environment(StatsManager.self) private var stats

    var body: some View {
        Page("Is it working for me?", subtitle: Evidence.caveat, width: Theme.Width.wide) {
            if let evidence = stats.evidence { EvidenceCard(evidence: evidence) }
            Card("Does it cause anything?", subtitle: Evidence.invitation) { TrialLink() }
            SuggestedArticleLink(for: .evidence)
        }
    }
}

private struct EvidenceCard: View {
    let evidence: Evidence

    var body: some View {
        Card("Your last 180 days", subtitle: "Weekends differ, and people change over months, so Off sets both aside.")
        {
            if evidence.comparisons.count > 1 {
                Columns(spacing: Theme.Space.section) {
                    ForEach(evidence.comparisons, id: \.self, content: comparisonSection)
                }
            } else {
                comparisonSection(for: .kept).frame(maxWidth: Theme.Width.narrow)
            }
            if evidence.findings.contains(where: { $0.estimate != nil }) {
                Notice(
                    "The dot is the best estimate and the band is what is plausible. A band that crosses zero is unclear."
                )
            }
        }
    }

    private func comparisonSection(for comparison: Comparison) -> some View {
        let findings = evidence.findings(for: comparison)
        return VStack(alignment: .leading, spacing: Theme.Space.regular) {
            VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
                Eyebrow(comparison.title).foregroundStyle(.accent).heading(.h3)
                Text(evidence.summary(of: comparison)).font(.system(.body, design: .serif, weight: .semibold))
                Text(evidence.groups(of: comparison)).secondaryStyle(.footnote)
            }
            if let closestFinding = findings.min(by: { $0.missing < $1.missing }), closestFinding.missing > 0 {
                progressMeter(
                    comparison == .kept ? "Kept days, rated" : "Days of low use, rated", days: closestFinding.days)
                if comparison == .kept, let alternative = evidence.alternative { Text(alternative).secondaryStyle() }
            } else {
                EvidenceChart(findings: findings, comparison: comparison)
            }
        }
        .fullWidth()
    }

    private func progressMeter(_ name: String, days: Int) -> some View {
        let requiredDayCount = Finding.daysPerGroup
        return MeterRow(
            name: name, amount: "\(min(days, requiredDayCount)) of \(requiredDayCount)",
            fraction: Double(days) / Double(requiredDayCount))
    }
}

struct EvidenceScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { EvidenceScreen() }.withPreviewManagers(.threeDaysIn).previewDisplayName("Too early")
        NavigationStack { EvidenceScreen() }.withPreviewManagers().previewDisplayName("Four months in")
    }
}
