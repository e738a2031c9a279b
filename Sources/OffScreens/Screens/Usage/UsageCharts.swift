import OffCore
import OffFoundation
import OffRules
import OffUI

struct UsageCharts: View {
    let summary: UsageSummary

    private var previousPeriodCaption: String {
        let (measuredDayCount, periodDayCount) = (summary.previousMinutes.dayCount, summary.days.count)
        return measuredDayCount == periodDayCount
            ? "a day in the \(periodDayCount) days before"
            : "a day, over \(measuredDayCount) of the \(periodDayCount) days before"
    }

    var body: some View {
        if let average = summary.minutes.average {
            HStack(alignment: .top, spacing: Theme.Space.regular) {
                StatisticView(average.durationText, "a day, over \(summary.minutes.dayCount.counting("day"))")
                if let previous = summary.previousMinutes.average {
                    StatisticView(previous.durationText, previousPeriodCaption)
                }
            }
            Columns(minimum: 280, spacing: Theme.Space.section) {
                let overallLimit = summary.limitUsages.first { $0.minutes == summary.minutes }
                TitledChart("Minutes by day") { dailyChart(summary.minutes, limits: overallLimit?.limits ?? [:]) }
                ForEach(summary.limitUsages.filter { $0.id != overallLimit?.id }) { part in
                    TitledChart(part.rule.title) { dailyChart(part.minutes, limits: part.limits) }
                }
                if !summary.apps.isEmpty { HourlyAndAppUsageCharts(summary: summary) }
            }
            if summary.isEstimated {
                Notice("Some of these minutes are estimates, pieced together from visits in an import.")
            }
        } else {
            Notice("Nothing was measured on these days.")
        }
    }

    @ViewBuilder private func dailyChart(_ minutes: DailyMinutes, limits: [Day: Int]) -> some View {
        let days = Array(summary.days)
        let peakDay = days.max { minutes[$0] ?? 0 < minutes[$1] ?? 0 }
        let peakText = peakDay.map { " The most was \((minutes[$0] ?? 0).durationText), on \($0.longName)." }
        let latestLimit = limits.max { $0.key < $1.key }?.value
        let limitText = latestLimit.map { "The dashed line is your limit, lately \($0.counting("minute")) a day." }
        let endLabels = [summary.days.lowerBound.shortName, summary.days.upperBound.shortName]
        MinuteBars(
            minutes: days.map { minutes[$0] }, limits: days.map { limits[$0].map(Double.init) },
            summary: "Minutes on each day." + (peakText ?? ""),
            labels: days.count <= 7 ? .columns(days.map(\.weekday.shortName)) : .spread(endLabels))
        if let limitText { Text(limitText).secondaryStyle(.footnote) }
    }
}

/// Charts the usage by hour and by app, for one Day or a range of Days.
struct HourlyAndAppUsageCharts: View {
    private static let maximumAppCount = 8

    let summary: UsageSummary

    var body: some View {
        let peakText = summary.peakHour.map { " The most were in the hour from \($0.name)." }
        TitledChart("Minutes by hour") {
            MinuteBars(
                minutes: summary.minutesByHour, summary: "Minutes in each hour of the day." + (peakText ?? ""),
                labels: .columns((0..<24).map { $0 % 6 == 2 ? ClockTime(hour: $0).shortName : "" }))
        }
        TitledChart("By app") {
            ForEach(summary.apps.prefix(Self.maximumAppCount), id: \.app, content: row)
            if summary.apps.count > Self.maximumAppCount {
                Text("And \(summary.apps.count - Self.maximumAppCount) more, used less.").secondaryStyle()
            }
        }
    }

    private func row(for total: UsageSummary.AppTotal) -> some View {
        HStack(spacing: Theme.Space.medium) {
            AppIconTile(total.app)
            MeterRow(
                name: total.app.name, amount: "\(total.minutes.durationText), \(total.opens.counting("open"))",
                fraction: total.minutes / (summary.apps.first?.minutes ?? 1),
                color: AnyShapeStyle(total.app.adaptiveColor))
        }
    }
}

private struct MinuteBars: View {
    let minutes: [Double?]
    var limits: [Double?] = []
    let summary: String
    let labels: ChartLabels

    var body: some View {
        let axisMaximum = BarPlot.axisMaximum(above: (minutes + limits).compactMap(\.self).max() ?? 0)
        ChartFrame(summary: summary, yLabels: ["0", "\(axisMaximum / 2)", "\(axisMaximum)"], xLabels: labels) {
            BarPlot(values: minutes, axisMaximum: Double(axisMaximum)).fill(.accent)
            StepLine(values: limits, axisMaximum: Double(axisMaximum)).stroke(
                .primaryText, style: StrokeStyle(lineWidth: 1.5, dash: [4, 3]))
        }
    }
}

private struct TitledChart<Content: View>: View {
    private let title: String
    private let content: Content

    init(_ title: String, @ViewBuilder content: () -> Content) {
        self.title = title
        self.content = content()
    }

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.medium) {
            Eyebrow(title).foregroundStyle(.secondaryText).heading(.h3)
            content
        }
    }
}
