import OffApp
import OffCore
import OffFoundation
import OffTransfer
import OffUI

/// Plots mood against measured usage. Hidden until a mood has been recorded.
struct MoodUsageCard: View {
    @Environment(StatsManager.self) private var stats

    var body: some View {
        if let comparison = stats.moodAgainstUse { MoodComparisonCard(comparison: comparison) }
    }
}

private struct MoodComparisonCard: View {
    let comparison: MoodUsageComparison

    var body: some View {
        Card("Mood and use", subtitle: "Each dot is a day with both a mood and measured use.") {
            if let halves = comparison.halves {
                MoodChart(points: comparison.points, halves: [halves.lowUsage, halves.highUsage])
                HStack(alignment: .top, spacing: Theme.Space.small) {
                    meanMoodTile(
                        "Lighter days", "up to \(halves.lowUsage.minutes.upperBound.durationText)", halves.lowUsage)
                    meanMoodTile(
                        "Heavier days", "from \(halves.highUsage.minutes.lowerBound.durationText)", halves.highUsage)
                }
                Text("These are plain averages. “Is it working for me?” says whether the gap is more than chance.")
                    .secondaryStyle(.footnote)
            } else {
                EmptyState(
                    "Too few days to compare",
                    message: """
                        It takes \(MoodUsageComparison.minimumDaysPerHalf) lighter and \(MoodUsageComparison.minimumDaysPerHalf) heavier \
                        days with a mood. Import your browser's history in Settings to add their use.
                        """, icon: .heart)
            }
        }
    }

    private func meanMoodTile(_ title: String, _ range: String, _ half: MoodUsageComparison.Half) -> some View {
        VStack(alignment: .leading, spacing: 2) {
            Text(title).font(.label)
            Text("\(((half.meanMood * 10).rounded() / 10).description) of 5").font(.headlineTitle)
            Text("\(half.dayCount.counting("day")), \(range)").secondaryStyle(.footnote)
        }
        .fullWidth()
        .padding(Theme.Space.medium)
        .filled(.insetFill)
        .accessibilityElement(children: .combine)
    }
}

/// A scatter plot of mood (y-axis) against minutes (x-axis), with a line at the mean of each half.
private struct MoodChart: View {
    let points: [MoodUsageComparison.Point]
    let halves: [MoodUsageComparison.Half]

    var body: some View {
        let maximumMinutes = max(points.last?.minutes ?? 1, 1)
        ChartFrame(
            summary: "Mood against minutes of use, on \(points.count.counting("day"))",
            yLabels: MoodEntry.levels.map(String.init), xLabels: .spread(["No use", maximumMinutes.durationText]),
            height: 160
        ) {
            MoodMarks(maximumMinutes: maximumMinutes, dots: points).fill(.accent.opacity(0.45))
            MoodMarks(maximumMinutes: maximumMinutes, lines: halves.map { ($0.meanMood, $0.minutes) })
                .stroke(.primaryText, style: StrokeStyle(lineWidth: 3, lineCap: .round))
        }
    }
}

private struct MoodMarks: Shape {
    private static let radius: CGFloat = 4

    let maximumMinutes: Double
    var dots: [MoodUsageComparison.Point] = []
    var lines: [(mood: Double, minutes: ClosedRange<Double>)] = []

    func path(in rect: CGRect) -> Path {
        let area = rect.insetBy(dx: Self.radius, dy: 0)
        func point(_ minutes: Double, _ mood: Double) -> CGPoint {
            CGPoint(
                x: area.minX + area.width * CGFloat(minutes / maximumMinutes),
                y: area.maxY - area.height * CGFloat((mood - 1) / 4))
        }
        return Path { path in
            for dot in dots {
                let center = CGRect(origin: point(dot.minutes, dot.mood), size: .zero)
                path.addEllipse(in: center.insetBy(dx: -Self.radius, dy: -Self.radius))
            }
            for line in lines {
                path.move(to: point(line.minutes.lowerBound, line.mood))
                path.addLine(to: point(line.minutes.upperBound, line.mood))
            }
        }
    }
}

struct MoodUsageCardPreviews: PreviewProvider {
    static var previews: some View {
        card(dayCount: 60).previewDisplayName("Two months of moods")
        card(dayCount: 3).previewDisplayName("Too few days")
    }

    @MainActor private static func card(dayCount: Int) -> some View {
        var random = SeededRandom(seed: 1)
        let moods = (1...dayCount).map { age in
            MoodSnapshot(day: PreviewContainer.today - age, value: random.pick([2.0, 3, 3.5, 4, 5]), source: "daylio")
        }
        let intervals = Scenario.fourMonthsIn.records(at: DayCalendar(zone: .gmt).moment(at: PreviewContainer.instant))
            .usage
        let comparison = MoodUsageComparison(moods: moods, minutes: DailyMinutes(intervals))
        return Page("Progress") { MoodComparisonCard(comparison: comparison) }.withPreviewManagers(.newcomer)
    }
}
