public struct Path: Shape, Equatable {
    enum Segment: Equatable {
        case move(CGPoint)
        case line(CGPoint)
        case curve(CGPoint, CGPoint, to: CGPoint)
        case close
        /// Stored as an ellipse, so that a chart's dots can stay circular when the chart is scaled.
        case ellipse(CGRect)
        /// Stored as a rectangle, because SVG arcs need a third as many numbers as curves and a chart has one per bar.
        case roundedRect(CGRect, corner: CGSize)
    }

    var segments: [Segment] = []
    private var current = CGPoint.zero

    public init() {}

    public init(_ callback: (inout Path) -> Void) {
        callback(&self)
    }

    public var isEmpty: Bool { segments.isEmpty }

    public func path(in rect: CGRect) -> Path { self }

    public mutating func move(to end: CGPoint) {
        segments.append(.move(end))
        current = end
    }

    public mutating func addLine(to end: CGPoint) {
        segments.append(isEmpty ? .move(end) : .line(end))
        current = end
    }

    public mutating func addLines(_ lines: [CGPoint]) {
        guard let first = lines.first else { return }
        move(to: first)
        for point in lines.dropFirst() { addLine(to: point) }
    }

    public mutating func addCurve(to end: CGPoint, control1: CGPoint, control2: CGPoint) {
        segments.append(.curve(control1, control2, to: end))
        current = end
    }

    public mutating func addRect(_ rect: CGRect) {
        addLines(rect.corners)
        closeSubpath()
    }

    public mutating func addRoundedRect(in rect: CGRect, cornerSize: CGSize) {
        let corner = CGSize(
            width: min(cornerSize.width, rect.width / 2), height: min(cornerSize.height, rect.height / 2))
        segments.append(.roundedRect(rect, corner: corner))
        current = CGPoint(x: rect.maxX, y: rect.midY)
    }

    public mutating func addEllipse(in rect: CGRect) {
        segments.append(.ellipse(rect))
    }

    public mutating func closeSubpath() {
        segments.append(.close)
    }

    /// Adds a line to the start of a rounded corner, followed by a quarter ellipse.
    private mutating func addCorner(_ x: CGFloat, _ y: CGFloat, from: (CGFloat, CGFloat), to: (CGFloat, CGFloat)) {
        let circleControl: CGFloat = 0.5523
        let corner = CGPoint(x: x, y: y)
        let start = CGPoint(x: x + from.0, y: y + from.1)
        let end = CGPoint(x: x + to.0, y: y + to.1)
        addLine(to: start)
        addCurve(
            to: end, control1: start.interpolated(to: corner, by: circleControl),
            control2: end.interpolated(to: corner, by: circleControl))
    }
}

extension Path {
    /// The value of an SVG `d` attribute.
    var svg: String {
        segments.map { segment in
            switch segment {
            case .move(let point): "M\(point.svg)"
            case .line(let point): "L\(point.svg)"
            case .curve(let first, let second, let end): "C\(first.svg) \(second.svg) \(end.svg)"
            case .close: "Z"
            case .ellipse(let rect): Self.outline(ofEllipseIn: rect).svg
            case .roundedRect(let rect, let corner): Self.svg(of: rect, corner: corner)
            }
        }.joined()
    }

    /// Each subpath, flattened to line segments.
    var polylines: [[CGPoint]] {
        var lines: [[CGPoint]] = []
        for segment in segments {
            switch segment {
            case .move(let point): lines.append([point])
            case .ellipse(let rect): lines += Self.outline(ofEllipseIn: rect).polylines
            case .roundedRect(let rect, let corner): lines += Self.outline(of: rect, corner: corner).polylines
            case .line, .curve, .close:
                guard let line = lines.popLast(), let first = line.first, let last = line.last else { continue }
                lines.append(line + Self.points(along: segment, from: last, closingAt: first))
            }
        }
        return lines
    }

    /// Returns the part of the path within `range`, given as fractions of the total length.
    func trimmed(to range: ClosedRange<CGFloat>) -> Path {
        let edges = polylines.flatMap { zip($0, $0.dropFirst()) }
        let lengths = edges.map { hypot($1.x - $0.x, $1.y - $0.y) }
        let total = lengths.reduce(0, +)
        var traversedLength: CGFloat = 0
        var path = Path()
        for ((start, end), length) in zip(edges, lengths) where length > 0 {
            let from = max(0, (range.lowerBound * total - traversedLength) / length)
            let to = min(1, (range.upperBound * total - traversedLength) / length)
            traversedLength += length
            guard from < to else { continue }
            if path.isEmpty || path.current != start { path.move(to: start.interpolated(to: end, by: from)) }
            path.addLine(to: to == 1 ? end : start.interpolated(to: end, by: to))
        }
        return path
    }

    private static func outline(ofEllipseIn rect: CGRect) -> Path {
        outline(of: rect, corner: CGSize(width: rect.width / 2, height: rect.height / 2))
    }

    private static func outline(of rect: CGRect, corner: CGSize) -> Path {
        let (dx, dy) = (corner.width, corner.height)
        return Path { path in
            path.move(to: CGPoint(x: rect.maxX, y: rect.midY))
            path.addCorner(rect.maxX, rect.maxY, from: (0, -dy), to: (-dx, 0))
            path.addCorner(rect.minX, rect.maxY, from: (dx, 0), to: (0, -dy))
            path.addCorner(rect.minX, rect.minY, from: (0, dy), to: (dx, 0))
            path.addCorner(rect.maxX, rect.minY, from: (-dx, 0), to: (0, dy))
            path.closeSubpath()
        }
    }

    private static func svg(of rect: CGRect, corner: CGSize) -> String {
        let (dx, dy) = (max(0, corner.width).svg, max(0, corner.height).svg)
        let (edgeWidth, edgeHeight) = (
            max(0, rect.width - 2 * corner.width).svg, max(0, rect.height - 2 * corner.height).svg
        )
        let arc = "a\(dx) \(dy) 0 0 1 "
        return """
            M\(CGPoint(x: rect.maxX, y: rect.maxY - corner.height).svg)\(arc)-\(dx) \(dy)h-\(edgeWidth)\
            \(arc)-\(dx)-\(dy)v-\(edgeHeight)\(arc)\(dx)-\(dy)h\(edgeWidth)\(arc)\(dx) \(dy)Z
            """
    }

    private static func points(along segment: Segment, from start: CGPoint, closingAt first: CGPoint) -> [CGPoint] {
        if case .line(let end) = segment { return [end] }
        guard case .curve(let control1, let control2, let end) = segment else { return [first] }
        return (1...16).map { step in
            let fraction = CGFloat(step) / 16
            let middle = control1.interpolated(to: control2, by: fraction)
            let firstPoint = start.interpolated(to: control1, by: fraction).interpolated(to: middle, by: fraction)
            let secondPoint = middle.interpolated(to: control2.interpolated(to: end, by: fraction), by: fraction)
            return firstPoint.interpolated(to: secondPoint, by: fraction)
        }
    }
}

extension CGFloat {
    fileprivate var svg: String { ((self * 10).rounded() / 10).css }
}

extension CGPoint {
    var svg: String { "\(x.svg) \(y.svg)" }

    fileprivate func interpolated(to other: CGPoint, by fraction: CGFloat) -> CGPoint {
        CGPoint(x: x + (other.x - x) * fraction, y: y + (other.y - y) * fraction)
    }
}

extension CGRect {
    fileprivate var corners: [CGPoint] {
        [CGPoint(x: minX, y: minY), CGPoint(x: maxX, y: minY), CGPoint(x: maxX, y: maxY), CGPoint(x: minX, y: maxY)]
    }
}
