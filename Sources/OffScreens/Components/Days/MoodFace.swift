import OffCore
import OffUI

/// Draws `mood` as a face. It is hidden from screen readers, because the adjacent text names the mood.
struct MoodFace: View {
    private let mood: Mood

    init(_ mood: Mood) { self.mood = mood }

    var body: some View {
        FaceShape(mouthCurvature: CGFloat(mood.rawValue - Mood.okay.rawValue) / 2)
            .stroke(.tint, style: StrokeStyle(lineWidth: 1.6, lineCap: .round))
            .frame(width: 22, height: 22)
            .accessibilityHidden(true)
    }
}

private struct FaceShape: Shape {
    /// The curvature, from -1 (a frown) to 1 (a smile).
    let mouthCurvature: CGFloat

    func path(in rect: CGRect) -> Path {
        func point(_ x: CGFloat, _ y: CGFloat) -> CGPoint {
            CGPoint(x: rect.minX + rect.width * x, y: rect.minY + rect.height * y)
        }
        let (mouthCornerY, mouthControlY) = (0.66 - 0.06 * mouthCurvature, 0.66 + 0.15 * mouthCurvature)
        return Path { path in
            path.addEllipse(in: rect.insetBy(dx: 1, dy: 1))
            for x in [0.37, 0.63] as [CGFloat] { path.addLines([point(x, 0.36), point(x, 0.42)]) }
            path.move(to: point(0.31, mouthCornerY))
            path.addCurve(
                to: point(0.69, mouthCornerY), control1: point(0.4, mouthControlY), control2: point(0.6, mouthControlY))
        }
    }
}
