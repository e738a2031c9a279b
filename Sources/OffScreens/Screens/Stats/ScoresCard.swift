import OffCore
import OffFoundation
import OffRules
import OffUI

struct ScoresCard: View {
    let scores: [ScoreSnapshot]
    let today: Day

    var body: some View {
        Card(
            "Your six scores",
            subtitle:
                "Each week, a score moves half way to that week’s average rating. So it changes more slowly than the averages in your weekly insight."
        ) {
            if scores.isEmpty {
                EmptyState(
                    "No scores yet",
                    message: "Rate how you feel on three days of a week, and they appear on the Monday after.",
                    icon: .progress)
            } else {
                Columns(minimum: 310, spacing: Theme.Space.medium) {
                    // Tiles are grouped in pairs, so that a phone shows two columns and no row has a single tile.
                    ForEach([0, 2, 4], id: \.self) { first in
                        HStack(alignment: .top, spacing: Theme.Space.medium) {
                            ForEach(Attribute.allCases[first...(first + 1)], id: \.self, content: tile)
                        }
                    }
                }
                if scores.contains(where: { $0.baseline != nil && !$0.history.isEmpty }) {
                    Text("The dashed line is your baseline.").secondaryStyle(.footnote)
                }
            }
        }
    }

    private func tile(for attribute: Attribute) -> some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Text(attribute.name).font(.label).heading(.h3)
            if let score = scores.first(where: { $0.attribute == attribute }) {
                ScoreLine(score: score, today: today)
            } else {
                Text("Rate it on three days of a week to start its score.").secondaryStyle(.footnote)
            }
        }
        .padding(Theme.Space.medium)
        .frame(maxWidth: .infinity, maxHeight: .infinity, alignment: .topLeading)
        .filled(.pageBackground)
    }
}

private struct ScoreLine: View {
    private static let scale = 0.0...10.0

    let score: ScoreSnapshot
    let today: Day

    var body: some View {
        VStack(alignment: .leading, spacing: 0) {
            Text(score.score.oneDecimalText).font(.headlineTitle)
            if score.history.isEmpty {
                Text("Your baseline").secondaryStyle(.footnote)
            } else {
                Label(score.momentum.rawValue.sentenceCased, icon: trendStyle.icon)
                    .font(.system(.footnote, weight: .semibold))
                    .foregroundStyle(trendStyle.color)
            }
        }
        if let first = score.history.first {
            ChartFrame(
                summary: summary(since: first.week), yLabels: ["0", "5", "10"],
                xLabels: .spread(labels(since: first.week)), height: 64
            ) {
                if let baseline = score.baseline { ReferenceLine(value: Double(baseline.rawValue), range: Self.scale) }
                LinePlot(values: score.makeSeries(limit: 40), range: Self.scale)
            }
        }
    }

    private var trendStyle: (icon: Icon, color: ThemeColor) {
        switch score.momentum {
        case .rising: (.rising, .accent)
        case .steady: (.steady, .secondaryText)
        case .falling: (.falling, .caution)
        }
    }

    private func labels(since first: Day) -> [String] {
        [today - first > 365 ? "\(first.month.year)" : first.shortName, "Now"]
    }

    private func summary(since first: Day) -> String {
        let start = score.baseline.map { "a baseline of \($0.rawValue)" } ?? score.history[0].score.oneDecimalText
        return
            "\(score.attribute.name) went from \(start) to \(score.score.oneDecimalText) out of 10 since \(first.nameWithYear)."
    }
}
