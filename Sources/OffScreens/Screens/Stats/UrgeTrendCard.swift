import OffCore
import OffFoundation
import OffUI

struct UrgeTrendCard: View {
    /// The weeks to plot, oldest first.
    let weeks: [UrgeWeek]

    var body: some View {
        Card("Urges, week by week", subtitle: "The last eight weeks. A week without data is left blank.") {
            if hasLevels { levelChart }
            if pauseCount > 0 { pauseBars }
            if !hasLevels, pauseCount == 0 {
                EmptyState(
                    "No urges recorded",
                    message: "Say how strong the pull was when you check in, or tap “I feel an urge” when one comes.",
                    icon: .wind)
            }
        }
    }
}

extension UrgeTrendCard {
    private var hasLevels: Bool { weeks.contains { $0.meanLevel != nil } }
    private var pauseCount: Int { weeks.compactMap(\.pauses).reduce(0, +) }

    private var levelChart: some View {
        let summary = describeWeeks { $0.meanLevel?.oneDecimalText }
        return VStack(alignment: .leading, spacing: Theme.Space.small) {
            TitleAndDetail(
                "How strong they were", detail: "Your average answer, where 0 is no urge and 3 is one that took over")
            ChartFrame(
                summary: "Mean urge level. \(summary)", yLabels: ["0", "1", "2", "3"], xLabels: weekLabels, height: 96
            ) {
                LinePlot(values: weeks.map(\.meanLevel), range: 0...3, isInColumns: true)
            }
        }
    }

    private var pauseBars: some View {
        let axisMaximum = BarPlot.axisMaximum(above: Double(weeks.compactMap(\.pauses).max() ?? 0))
        let fraction = Double(weeks.map(\.resisted).reduce(0, +)) / Double(pauseCount)
        let summary = describeWeeks { week in
            week.pauses.map { "\($0), \(week.shareResisted?.percentText ?? "none") resisted" }
        }
        return VStack(alignment: .leading, spacing: Theme.Space.small) {
            TitleAndDetail(
                "How often you walked away", detail: "\(fraction.percentText) of \(pauseCount.counting("pause"))")
            ChartFrame(
                summary: "Pauses. \(summary)", yLabels: ["0", "\(axisMaximum / 2)", "\(axisMaximum)"],
                xLabels: weekLabels, height: 96
            ) {
                BarPlot(values: weeks.map { $0.pauses.map(Double.init) }, axisMaximum: Double(axisMaximum)).fill(
                    ThemeColor.outline.opacity(0.45))
                BarPlot(values: weeks.map { Double($0.resisted) }, axisMaximum: Double(axisMaximum)).fill(.accent)
            }
            HStack(spacing: Theme.Space.regular) {
                LegendKey(name: "Walked away", color: .accent)
                LegendKey(name: "Other pauses", color: .outline, opacity: 0.45)
            }
        }
    }

    private var weekLabels: ChartLabels {
        .columns(weeks.indices.map { $0.isMultiple(of: 2) ? "" : weeks[$0].week.shortName })
    }

    private func describeWeeks(_ value: (UrgeWeek) -> String?) -> String {
        weeks.map { "Week of \($0.week.shortName): \(value($0) ?? "no data")." }.joined(separator: " ")
    }
}
