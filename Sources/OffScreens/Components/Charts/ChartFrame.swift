import OffUI

/// Draws axes, grid lines and labels around a plot. Screen readers get one image labelled with `summary`.
struct ChartFrame<Plot: View>: View {
    @ScaledMetric(relativeTo: .caption2) private var labelHeight: CGFloat = 14

    private let summary: String
    private let yLabels: [String]
    private let xLabels: ChartLabels
    private let height: CGFloat
    private let plot: Plot

    /// `yLabels` are ordered from bottom to top and evenly spaced.
    init(summary: String, yLabels: [String], xLabels: ChartLabels, height: CGFloat = 120, @ViewBuilder plot: () -> Plot)
    {
        self.summary = summary
        self.yLabels = yLabels
        self.xLabels = xLabels
        self.height = height
        self.plot = plot()
    }

    var body: some View {
        HStack(alignment: .top, spacing: Theme.Space.small) {
            yAxis
            VStack(spacing: 6) {
                ZStack {
                    GridLines(count: yLabels.count).stroke(.line, lineWidth: 1)
                    plot
                }
                .frame(height: height)
                .padding(.top, labelHeight / 2)
                xLabels
            }
        }
        .secondaryStyle(.caption2)
        .chartSummary(summary)
    }

    private var yAxis: some View {
        let step = height / CGFloat(max(1, yLabels.count - 1))
        return VStack(alignment: .trailing, spacing: step - labelHeight) {
            ForEach(yLabels.indices.reversed(), id: \.self) { Text(yLabels[$0]).frame(height: labelHeight) }
        }
        .fixedSize()
    }
}

/// The labels of the x-axis.
struct ChartLabels: View {
    private let labels: [String]
    private let isSpread: Bool

    /// Centres each label under an equal-width column. Pass empty strings to avoid overlap.
    static func columns(_ labels: [String]) -> ChartLabels { ChartLabels(labels: labels, isSpread: false) }

    /// Aligns the first label to the leading edge and the last to the trailing edge, with the others between.
    static func spread(_ labels: [String]) -> ChartLabels { ChartLabels(labels: labels, isSpread: true) }

    var body: some View {
        HStack(spacing: 0) {
            ForEach(labels.indices, id: \.self) { index in
                Text(labels[index]).fixedSize().frame(minWidth: 0, maxWidth: .infinity, alignment: alignment(of: index))
            }
        }
    }

    private func alignment(of index: Int) -> Alignment {
        guard isSpread else { return .center }
        return index == 0 ? .leading : index == labels.count - 1 ? .trailing : .center
    }
}

extension View {
    /// Exposes this view to screen readers as one image labelled with `summary`.
    func chartSummary(_ summary: String) -> some View {
        accessibilityElement(children: .ignore).accessibilityLabel(summary).accessibilityAddTraits(.isImage)
    }
}

private struct GridLines: Shape {
    let count: Int

    func path(in rect: CGRect) -> Path {
        Path { path in
            for line in 0..<count {
                let y = rect.maxY - rect.height * CGFloat(line) / CGFloat(max(1, count - 1))
                path.addLines([CGPoint(x: rect.minX, y: y), CGPoint(x: rect.maxX, y: y)])
            }
        }
    }
}
