import OffCore
import OffStatistics
import OffUI

/// Draws `estimate` as a dot inside its interval, on a scale from `-axisLimit` to `axisLimit`.
struct IntervalBand: View {
    let estimate: Estimate
    let axisLimit: Int

    /// Returns the smallest integer that bounds every interval. The minimum is 3, so that small effects look small.
    static func axisLimit(of estimates: [Estimate]) -> Int {
        max(3, Int((estimates.flatMap { [abs($0.low), abs($0.high)] }.max() ?? 0).rounded(.up)))
    }

    var body: some View {
        let scale = Double(-axisLimit)...Double(axisLimit)
        let estimatePosition = scale.fraction(of: estimate.difference)
        let color: ThemeColor = estimate.verdict == .higher ? .accent : estimate.verdict == .lower ? .danger : .outline
        ZStack {
            Capsule().fill(.insetFill).frame(height: 2)
            HorizontalSegment(from: scale.fraction(of: estimate.low), to: scale.fraction(of: estimate.high))
                .stroke(color.opacity(0.4), style: StrokeStyle(lineWidth: 8, lineCap: .butt))
            Rectangle().fill(.secondaryText).frame(width: 1.5)
            HorizontalSegment(from: estimatePosition, to: estimatePosition + 0.0001).stroke(
                color, style: StrokeStyle(lineWidth: 12, lineCap: .round))
        }
        .frame(height: 18)
    }
}
