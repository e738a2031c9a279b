import OffDesktop
import OffUI

/// Draws `code` in black on white with its quiet zone, because some cameras cannot scan other colours.
struct QRCodeView: View {
    private static let maximumSideLength = 248

    let code: QRCode
    var label = "QR code for pairing"

    var body: some View {
        // An integer number of points per module keeps the edges sharp.
        let moduleCount = code.rows.count + 2 * QRCode.margin
        let side = CGFloat(Self.maximumSideLength / moduleCount * moduleCount)
        DarkModules(code: code)
            .fill(Color.black)
            .frame(width: side, height: side)
            .background { Theme.controlShape.fill(Color.white) }
            .accessibilityElement()
            .accessibilityLabel(label)
            .accessibilityAddTraits(.isImage)
    }
}

private struct DarkModules: Shape {
    let code: QRCode

    func path(in rect: CGRect) -> Path {
        let moduleSize = rect.width / CGFloat(code.rows.count + 2 * QRCode.margin)
        let offset = { (index: Int) in CGFloat(index + QRCode.margin) * moduleSize }
        return Path { path in
            for (row, columns) in code.darkRuns {
                let origin = CGPoint(x: rect.minX + offset(columns.lowerBound), y: rect.minY + offset(row))
                path.addRect(
                    CGRect(origin: origin, size: CGSize(width: CGFloat(columns.count) * moduleSize, height: moduleSize))
                )
            }
        }
    }
}
