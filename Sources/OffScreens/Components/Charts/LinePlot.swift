import OffUI

/// Draws a line through `values` in a `ChartFrame`. A `nil` value leaves a gap and is not plotted as zero.
struct LinePlot: View {
    let values: [Double?]
    let range: ClosedRange<Double>
    /// Whether each value is centred in a column, like a bar. If `false`, the line spans the full width.
    var isInColumns = false
    var color = ThemeColor.accent

    var body: some View {
        ZStack {
            if !isInColumns { line(.area).fill(color.opacity(0.1)) }
            line(.stroke).stroke(color, style: StrokeStyle(lineWidth: 2.5, lineCap: .round, lineJoin: .round))
            line(.dots).fill(color)
        }
    }

    private func line(_ part: Line.Part) -> Line {
        Line(part: part, values: values, range: range, isInColumns: isInColumns)
    }
}

/// A dashed horizontal line at `value`, for a baseline or a limit.
struct ReferenceLine: View {
    let value: Double
    let range: ClosedRange<Double>

    var body: some View {
        Line(part: .stroke, values: [value, value], range: range, isInColumns: false)
            .stroke(.outline, style: StrokeStyle(lineWidth: 1, dash: [3, 4]))
    }
}

extension ClosedRange<Double> {
    /// Returns the position of `value` in this range, clamped to 0...1.
    func fraction(of value: Double) -> CGFloat {
        guard upperBound > lowerBound else { return 0 }
        return CGFloat(Swift.min(1, Swift.max(0, (value - lowerBound) / (upperBound - lowerBound))))
    }
}

private struct Line: Shape {
    enum Part {
        case area, stroke, dots
    }

    /// If there are more values than this, only the last is drawn with a dot.
    private static let maximumDotCount = 12

    let part: Part
    let values: [Double?]
    let range: ClosedRange<Double>
    let isInColumns: Bool

    func path(in rect: CGRect) -> Path {
        let points = values.indices.map { point(at: $0, in: rect) }
        let runs = points.split { $0 == nil }.map { $0.compactMap(\.self) }
        var path = Path()
        switch part {
        case .stroke:
            for run in runs where run.count > 1 { path.addLines(run) }
        case .area:
            for run in runs where run.count > 1 {
                let baselinePoints = [run[run.count - 1], run[0]].map { CGPoint(x: $0.x, y: rect.maxY) }
                path.addLines(run + baselinePoints)
                path.closeSubpath()
            }
        case .dots:
            for dot in runs.joined().suffix(values.count > Self.maximumDotCount ? 1 : values.count) {
                path.addEllipse(in: CGRect(x: dot.x - 3.5, y: dot.y - 3.5, width: 7, height: 7))
            }
        }
        return path
    }

    private func point(at index: Int, in rect: CGRect) -> CGPoint? {
        guard let value = values[index] else { return nil }
        let (position, count) = (CGFloat(index), CGFloat(values.count))
        let xFraction: CGFloat = isInColumns ? (position + 0.5) / count : position / max(1, count - 1)
        return CGPoint(x: rect.minX + rect.width * xFraction, y: rect.maxY - rect.height * range.fraction(of: value))
    }
}
