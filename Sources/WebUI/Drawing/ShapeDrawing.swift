/// Converts a filled or stroked shape to elements.
///
/// The server rarely knows a shape's size, so CSS draws rectangles and circles. Other shapes are drawn at a default
/// size and scaled by SVG, with strokes and dots of constant width.
@MainActor
struct ShapeDrawing {
    let shape: any Shape
    let paint: ResolvedPaint?
    var stroke: StrokeStyle?
    /// Whether the stroke is inside the outline instead of centred on it.
    var isInset = false
    let context: Context

    private static let defaultWidth: CGFloat = 320
    private static let defaultHeight: CGFloat = 160
    private static let maximumDotDiameter: CGFloat = 24

    var element: Element {
        let element =
            switch shape._outline {
            case .rounded(let radius): box(radius: radius > 0 ? radius.px : nil)
            case .circle: square(around: stroke?.dash.isEmpty == false ? ring(0...1) : box(radius: "50%"))
            case .arc(let range): stroke == nil ? scaledPath : square(around: ring(range))
            case .path: scaledPath
            }
        element.stage = .painted
        return element
    }

    private var effectivePaint: ResolvedPaint { paint ?? .currentColor }

    private func box(radius: String?) -> Element {
        let box = Element("div", "shape").expanding().style("border-radius", radius)
        guard let stroke else {
            box.isPlainFill = true
            return box.style("background", effectivePaint.color)
        }
        let border = Element("i").style("inset", isInset ? nil : (-stroke.lineWidth / 2).px)
        border.style(
            "border", "\(stroke.lineWidth.px) \(stroke.dash.isEmpty ? "solid" : "dashed") \(effectivePaint.color)")
        box.children = [border]
        return box
    }

    /// Fits `drawing` into the largest square inside the frame.
    private func square(around drawing: Element) -> Element {
        let proposal = context.proposal
        if let side = proposal.width, side == proposal.height { return drawing }
        let fitted = Element("div", "shape", [Element("div", "square", [drawing])]).expanding()
        if proposal.height == nil, let side = proposal.width { fitted.style("min-height", side.px) }
        if proposal.width == nil, let side = proposal.height { fitted.style("min-width", side.px) }
        return fitted
    }

    /// Draws the arc as a dash on a circle instead of a path, so that `animation` can interpolate its ends.
    private func ring(_ range: ClosedRange<CGFloat>) -> Element {
        let circle = stroked(Element("circle").with(["cx": "50%", "cy": "50%", "r": "50%"]))
        if range != 0...1 || stroke?.dash.isEmpty == true {
            let length = range.upperBound - range.lowerBound
            circle.with(["pathLength": "100"])
                .style("stroke-dasharray", "\((length * 100).css) 200")
                .style("stroke-dashoffset", (range.lowerBound * -100).css)
                .style("opacity", length > 0 ? nil : "0")
        }
        if isInset, let stroke { circle.style("r", "calc(50% - \((stroke.lineWidth / 2).px))") }
        return canvas([circle])
    }

    private var scaledPath: Element {
        let width = context.proposal.width ?? Self.defaultWidth
        let ratio = context.environment[stored: AspectRatio.self]?.value
        let height = context.proposal.height ?? ratio.map { width / $0 } ?? Self.defaultHeight
        var path = shape.path(in: CGRect(x: 0, y: 0, width: width, height: height))
        var parts: [Element] = []
        if stroke == nil {
            if ratio == nil, context.proposal.width == nil { parts += extractDots(from: &path) }
            parts.append(Element("path").with(["d": path.svg]).style("fill", effectivePaint.color))
        } else {
            parts.append(stroked(Element("path").with(["d": path.svg])))
        }
        return canvas(parts, viewBox: "0 0 \(width.css) \(height.css)")
    }

    /// Replaces the small circles in `path` with round-capped, zero-length lines, which stay circular when scaled.
    private func extractDots(from path: inout Path) -> [Element] {
        var dots: [String: String] = [:]
        path.segments.removeAll { segment in
            guard case .ellipse(let rect) = segment, rect.width == rect.height, rect.width <= Self.maximumDotDiameter
            else {
                return false
            }
            dots[rect.width.px, default: ""] += "M\(CGPoint(x: rect.midX, y: rect.midY).svg)h.001"
            return true
        }
        return dots.sorted { $0.key < $1.key }.map { diameter, centers in
            Element("path").with(["d": centers])
                .style("stroke", effectivePaint.color).style("stroke-width", diameter).style("stroke-linecap", "round")
        }
    }

    private func stroked(_ element: Element) -> Element {
        guard let stroke else { return element }
        return element.style("stroke", effectivePaint.color).style("stroke-width", stroke.lineWidth.px)
            .style("stroke-linecap", stroke.lineCap == .round ? "round" : stroke.lineCap == .square ? "square" : nil)
            .style("stroke-linejoin", stroke.lineJoin == .round ? "round" : stroke.lineJoin == .bevel ? "bevel" : nil)
            .style("stroke-dasharray", stroke.dash.isEmpty ? nil : stroke.dash.map(\.css).joined(separator: " "))
    }

    private func canvas(_ parts: [Element], viewBox: String? = nil) -> Element {
        let svg = Element("svg", "", parts).with([
            "viewBox": viewBox, "preserveAspectRatio": "none", "aria-hidden": "true",
        ])
        return Element("div", "shape", [svg]).expanding()
    }
}
