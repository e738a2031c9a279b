public nonisolated protocol Shape: Sendable, View {
    func path(in rect: CGRect) -> Path
    var _outline: _Outline { get }
}

public nonisolated protocol InsettableShape: Shape {}

/// Describes a shape that CSS can draw at any size. Other shapes use `.path`.
public enum _Outline: Sendable {
    case rounded(radius: CGFloat)
    case circle
    case arc(ClosedRange<CGFloat>)
    case path
}

extension Shape {
    public var _outline: _Outline { .path }

    @MainActor public var body: some View {
        _Primitive {
            [ShapeDrawing(shape: self, paint: $0.environment.inheritedStyles?.foreground, context: $0).element]
        }
    }

    @MainActor public func fill<S: ShapeStyle>(_ content: S) -> some View {
        drawn(with: content, stroke: nil)
    }

    @MainActor public func stroke<S: ShapeStyle>(_ content: S, lineWidth: CGFloat = 1) -> some View {
        stroke(content, style: StrokeStyle(lineWidth: lineWidth))
    }

    @MainActor public func stroke<S: ShapeStyle>(_ content: S, style: StrokeStyle) -> some View {
        drawn(with: content, stroke: style)
    }

    public func trim(from startFraction: CGFloat = 0, to endFraction: CGFloat = 1) -> some Shape {
        let start = startFraction > 0 ? min(startFraction, 1) : 0
        return TrimmedShape(shape: self, range: start...(endFraction > start ? min(endFraction, 1) : start))
    }

    @MainActor fileprivate func drawn(with style: some ShapeStyle, stroke: StrokeStyle?, isInset: Bool = false)
        -> _Primitive
    {
        _Primitive { context in
            let paint = ResolvedPaint(style, in: context.environment)
            return [ShapeDrawing(shape: self, paint: paint, stroke: stroke, isInset: isInset, context: context).element]
        }
    }
}

extension InsettableShape {
    @MainActor public func strokeBorder<S: ShapeStyle>(_ content: S, lineWidth: CGFloat = 1) -> some View {
        strokeBorder(content, style: StrokeStyle(lineWidth: lineWidth))
    }

    @MainActor public func strokeBorder<S: ShapeStyle>(_ content: S, style: StrokeStyle) -> some View {
        drawn(with: content, stroke: style, isInset: true)
    }
}

private struct TrimmedShape<Base: Shape>: Shape {
    let shape: Base
    let range: ClosedRange<CGFloat>

    var _outline: _Outline {
        if case .circle = shape._outline { .arc(range) } else { .path }
    }

    func path(in rect: CGRect) -> Path { shape.path(in: rect).trimmed(to: range) }
}

public struct Rectangle: InsettableShape {
    public init() {}

    public var _outline: _Outline { .rounded(radius: 0) }

    public func path(in rect: CGRect) -> Path { Path { $0.addRect(rect) } }
}

public struct RoundedRectangle: InsettableShape {
    private let radius: CGFloat

    public init(cornerRadius: CGFloat) {
        radius = cornerRadius
    }

    public var _outline: _Outline { .rounded(radius: radius) }

    public func path(in rect: CGRect) -> Path {
        Path { $0.addRoundedRect(in: rect, cornerSize: CGSize(width: radius, height: radius)) }
    }
}

public struct Capsule: InsettableShape {
    public init() {}

    public var _outline: _Outline { .rounded(radius: 9999) }

    public func path(in rect: CGRect) -> Path {
        RoundedRectangle(cornerRadius: min(rect.width, rect.height) / 2).path(in: rect)
    }
}

public struct Circle: InsettableShape {
    public init() {}

    public var _outline: _Outline { .circle }

    public func path(in rect: CGRect) -> Path {
        let side = min(rect.width, rect.height)
        return Path { $0.addEllipse(in: rect.insetBy(dx: (rect.width - side) / 2, dy: (rect.height - side) / 2)) }
    }
}
