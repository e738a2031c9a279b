import OffCore
import OffFoundation
import OffRules
import OffUI

/// Displays the rated count and usage of stricter and usual Days, and each rating after the trial ends.
struct TrialDaysCard: View {
    let outcome: TrialOutcome

    var body: some View {
        Card("The two kinds of day", subtitle: subtitle) {
            ForEach(Trial.Kind.allCases, id: \.self) { kind in
                VStack(spacing: Theme.Space.small) {
                    TitleAndDetail("\(kind.rawValue.sentenceCased) days", detail: outcome[kind].sentence)
                    if let average = outcome[kind].average { plot(of: kind, average: average) }
                }
            }
        }
    }

    private var subtitle: String {
        outcome.stricter.minutes == nil && outcome.usual.minutes == nil
            ? "Off has measured no use on them, so it cannot show whether the rule changed yours."
            : "The minutes are those spent on what the extra rule covers."
    }

    private func plot(of kind: Trial.Kind, average: Double) -> some View {
        let ratings = outcome[kind].ratings
        let color: ThemeColor = kind == .stricter ? .accent : .secondaryText
        return VStack(spacing: 2) {
            ZStack {
                RatingDots(ratings: ratings).stroke(
                    color.opacity(0.6), style: StrokeStyle(lineWidth: 6, lineCap: .round))
                RatingMark(rating: average).stroke(.primaryText, lineWidth: 2)
            }
            .frame(height: 36)
            .padding(.horizontal, Theme.Space.small)
            .filled(.insetFill)
            ChartLabels.spread(["1", "Each day, and the average", "10"])
        }
        .secondaryStyle(.caption2)
        .chartSummary(
            "\(outcome.trial.measure.name) on \(kind.rawValue) days went from \((ratings.min() ?? average).oneDecimalText) to \((ratings.max() ?? average).oneDecimalText)."
        )
    }
}

/// Plots `ratings` on a scale from 1 to 10, with vertical offsets so that equal ratings do not overlap.
private struct RatingDots: Shape {
    let ratings: [Double]

    func path(in rect: CGRect) -> Path {
        var path = Path()
        for (index, rating) in ratings.sorted().enumerated() {
            let x = rect.minX + rect.width * (1.0...10).fraction(of: rating)
            let y = rect.minY + rect.height * CGFloat(index * 2 % 5 + 1) / 6
            path.addLines([CGPoint(x: x, y: y), CGPoint(x: x + 0.01, y: y)])
        }
        return path
    }
}

private struct RatingMark: Shape {
    let rating: Double

    func path(in rect: CGRect) -> Path {
        let x = rect.minX + rect.width * (1.0...10).fraction(of: rating)
        return Path { $0.addLines([CGPoint(x: x, y: rect.minY), CGPoint(x: x, y: rect.maxY)]) }
    }
}
