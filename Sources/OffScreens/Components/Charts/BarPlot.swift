import OffUI

/// Draws one bar per value in a `ChartFrame`. Overlay a second plot to highlight part of each bar.
struct BarPlot: Shape {
    let values: [Double?]
    /// The maximum value of the y-axis.
    let axisMaximum: Double

    /// Returns the smallest round, even number that is at least `value`.
    static func axisMaximum(above value: Double) -> Int {
        var magnitude = 1
        while true {
            for step in [2, 4, 6, 8, 10, 12, 16] where Double(step * magnitude) >= value { return step * magnitude }
            magnitude *= 10
        }
    }

    func path(in rect: CGRect) -> Path {
        let columnWidth = rect.width / CGFloat(max(1, values.count))
        let width = columnWidth * 0.62
        var path = Path()
        for (index, value) in values.enumerated() {
            guard let value, value > 0 else { continue }
            let height = max(2, rect.height * (0...axisMaximum).fraction(of: value))
            let x = rect.minX + columnWidth * (CGFloat(index) + 0.5) - width / 2
            let radius = min(4, width / 3, height / 2)
            path.addRoundedRect(
                in: CGRect(x: x, y: rect.maxY - height, width: width, height: height),
                cornerSize: CGSize(width: radius, height: radius))
        }
        return path
    }
}

/// Draws a horizontal line across each column with a non-`nil` value, such as a daily limit.
struct StepLine: Shape {
    let values: [Double?]
    let axisMaximum: Double

    func path(in rect: CGRect) -> Path {
        let columnWidth = rect.width / CGFloat(max(1, values.count))
        var path = Path()
        var start = 0
        for index in values.indices where index == values.count - 1 || values[index + 1] != values[index] {
            if let value = values[index] {
                let y = rect.maxY - rect.height * (0...axisMaximum).fraction(of: value)
                path.addLines([start, index + 1].map { CGPoint(x: rect.minX + columnWidth * CGFloat($0), y: y) })
            }
            start = index + 1
        }
        return path
    }
}

/// Displays `name` and `amount` above a horizontal bar.
struct MeterRow: View {
    let name: String
    let amount: String
    /// The filled fraction of the bar, from 0 to 1.
    let fraction: Double
    var color = AnyShapeStyle(.accent)

    var body: some View {
        VStack(spacing: 6) {
            HStack(alignment: .firstTextBaseline) {
                Text(name).font(.label).fullWidth()
                Text(amount).secondaryStyle().monospacedDigit().multilineTextAlignment(.trailing)
            }
            ZStack {
                Capsule().fill(.insetFill)
                if fraction > 0 {
                    HorizontalSegment(from: 0, to: CGFloat(min(1, fraction)))
                        .stroke(color, style: StrokeStyle(lineWidth: 8, lineCap: .round))
                        .padding(.horizontal, 4)
                }
            }
            .frame(height: 8)
        }
        .accessibilityElement(children: .combine)
    }
}

/// A horizontal line between `from` and `to`, which are fractions of the width.
struct HorizontalSegment: Shape {
    let from: CGFloat
    let to: CGFloat

    func path(in rect: CGRect) -> Path {
        Path { $0.addLines([from, to].map { CGPoint(x: rect.minX + rect.width * $0, y: rect.midY) }) }
    }
}

/// A legend entry: a colour swatch and its name.
struct LegendKey: View {
    let name: String
    let color: ThemeColor
    var opacity = 1.0

    var body: some View {
        HStack(spacing: 6) {
            RoundedRectangle(cornerRadius: 3).fill(color.opacity(opacity)).frame(width: 10, height: 10)
            Text(name).secondaryStyle(.caption)
        }
        .accessibilityHidden(true)
    }
}
