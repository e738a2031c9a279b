import OffCore
import OffFoundation
import OffUI

/// Displays the last eight weeks of pauses by hour and weekday, and the needs recorded in them.
struct UrgePatternCard: View {
    let pattern: UrgePattern

    var body: some View {
        Card("When urges come", subtitle: pattern.pauses == 0 ? nil : pattern.summary) {
            if pattern.pauses == 0 {
                EmptyState(
                    "No pauses yet",
                    message: "Each pause marks its hour and weekday here, and the need behind it if you name one.",
                    icon: .clock)
            } else {
                HeatMap(pattern: pattern)
                if let maximumCount = pattern.needs.first { needBars(maximumCount: maximumCount.count) }
            }
        }
    }

    private func needBars(maximumCount: Int) -> some View {
        VStack(alignment: .leading, spacing: Theme.Space.medium) {
            Text("What was behind them").font(.control).heading(.h3)
            ForEach(pattern.needs) { need in
                MeterRow(
                    name: need.need.name, amount: need.count.counting("time"),
                    fraction: Double(need.count) / Double(maximumCount))
            }
        }
    }
}

private struct HeatMap: View {
    private static let rowHeight: CGFloat = 20
    private static let opacities = [0.3, 0.62, 1]

    let pattern: UrgePattern

    var body: some View {
        VStack(alignment: .trailing, spacing: Theme.Space.small) {
            HStack(alignment: .top, spacing: Theme.Space.small) {
                VStack(alignment: .trailing, spacing: 0) {
                    ForEach(Weekday.allCases, id: \.self) { Text($0.shortName).frame(height: Self.rowHeight) }
                }
                .fixedSize()
                VStack(spacing: Theme.Space.extraSmall) {
                    cells.frame(height: Self.rowHeight * 7)
                    hourLabels
                }
            }
            legend
        }
        .secondaryStyle(.caption2)
        .chartSummary(summary)
    }

    private var cells: some View {
        ZStack {
            Cells(pattern: pattern, counts: 0...0).fill(.insetFill)
            ForEach(levels.indices, id: \.self) { level in
                Cells(pattern: pattern, counts: levels[level]).fill(ThemeColor.accent.opacity(opacity(of: level)))
            }
        }
    }

    private var hourLabels: some View {
        HStack(spacing: 0) {
            ForEach([0, 4, 8, 12, 16, 20], id: \.self) {
                Text(ClockTime(hour: pattern.hours[$0]).shortName).fullWidth()
            }
        }
    }

    private var legend: some View {
        HStack(spacing: Theme.Space.medium) {
            Text("Pauses").font(.caption)
            ForEach(levels.indices, id: \.self) { level in
                let counts = levels[level]
                let name = counts.count == 1 ? "\(counts.lowerBound)" : "\(counts.lowerBound)–\(counts.upperBound)"
                LegendKey(name: name, color: .accent, opacity: opacity(of: level))
            }
        }
    }

    /// Up to three equal-width count ranges. The last ends at `pattern.peak`.
    private var levels: [ClosedRange<Int>] {
        let (peak, bands) = (pattern.peak, Self.opacities.count)
        let width = max(1, (peak + bands - 1) / bands)
        return stride(from: 1, through: peak, by: width).map { $0...min(peak, $0 + width - 1) }
    }

    private func opacity(of level: Int) -> Double { Self.opacities[level + Self.opacities.count - levels.count] }

    private var summary: String {
        let days = Weekday.allCases.map { "\($0.name) \(pattern.count(on: $0))" }
        let hourLabels = pattern.hours.filter { pattern.count(hour: $0) > 0 }.map {
            "\(pattern.count(hour: $0)) from \(ClockTime(hour: $0).name)"
        }
        return "Pauses by weekday: \(days.listed()). By hour: \(hourLabels.listed())."
    }
}

/// Draws all cells whose count is in `counts` as one shape, which avoids creating 168 views.
private struct Cells: Shape {
    let pattern: UrgePattern
    let counts: ClosedRange<Int>

    func path(in rect: CGRect) -> Path {
        let (width, height) = (rect.width / 24, rect.height / 7)
        var path = Path()
        for weekday in Weekday.allCases {
            for (column, hour) in pattern.hours.enumerated() where counts ~= pattern.count(on: weekday, hour: hour) {
                let (x, y) = (rect.minX + width * CGFloat(column), rect.minY + height * CGFloat(weekday.index))
                path.addRect(CGRect(x: x, y: y + 1, width: width - 1.5, height: height - 2))
            }
        }
        return path
    }
}
