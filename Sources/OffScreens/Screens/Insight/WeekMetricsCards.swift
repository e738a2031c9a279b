import OffCore
import OffFoundation
import OffInsight
import OffRules
import OffUI

/// Displays the computed metrics of a week, so that the user can verify the insight text.
struct WeekMetricsCards: View {
    let metrics: WeekMetrics

    var body: some View {
        VStack(spacing: Theme.Space.regular) {
            Card("The facts") {
                HStack(spacing: 0) { ForEach(metrics.days, content: dot) }
                Divider()
                VStack(spacing: Theme.Space.medium) { ForEach(metrics.lines, content: line) }
            }
            if !metrics.ratings.isEmpty {
                Card(
                    "Your ratings",
                    subtitle:
                        "This week’s average out of 10, and its change from the week before. Your scores in Progress follow it more slowly."
                ) {
                    ForEach(metrics.ratings) { rating in
                        MeterRow(
                            name: rating.attribute.name,
                            amount: rating.mean.oneDecimalText
                                + (rating.change.map { " (\($0.signedOneDecimalText))" } ?? ""),
                            fraction: rating.mean / 10)
                    }
                }
            }
        }
    }

    private func dot(for card: DayCard) -> some View {
        VStack(spacing: 6) {
            Text(card.day.weekday.shortName).secondaryStyle(.caption)
            DayDot(card.status, size: 32)
        }
        .frame(maxWidth: .infinity)
        .chartSummary("\(card.day.weekday.name): \(card.status.name)")
    }

    private func line(_ line: WeekMetrics.Line) -> some View {
        HStack(alignment: .firstTextBaseline, spacing: Theme.Space.regular) {
            Text(line.name).secondaryStyle().fixedSize()
            VStack(alignment: .trailing, spacing: 0) {
                Text(line.value).font(.label)
                if let previousValue = line.before {
                    Text("\(previousValue) the week before").secondaryStyle(.footnote)
                }
            }
            .multilineTextAlignment(.trailing)
            .frame(maxWidth: .infinity, alignment: .trailing)
        }
        .accessibilityElement(children: .combine)
    }
}
