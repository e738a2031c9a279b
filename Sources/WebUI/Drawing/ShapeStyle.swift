public protocol ShapeStyle: Sendable {
    associatedtype Resolved: ShapeStyle = Never

    func resolve(in environment: EnvironmentValues) -> Resolved
    func _paint(in environment: EnvironmentValues) -> _Paint
}

extension ShapeStyle {
    public func _paint(in environment: EnvironmentValues) -> _Paint {
        resolve(in: environment)._paint(in: environment)
    }

    public func opacity(_ opacity: Double) -> some ShapeStyle {
        AnyShapeStyle { _paint(in: $0).opacity(opacity) }
    }
}

extension ShapeStyle where Resolved == Never {
    public func resolve(in environment: EnvironmentValues) -> Never {
        fatalError("\(Self.self) must implement resolve(in:).")
    }
}

extension Never: ShapeStyle {
    public typealias Resolved = Never
}

public struct AnyShapeStyle: ShapeStyle {
    private let paint: @Sendable (EnvironmentValues) -> _Paint

    public init<S: ShapeStyle>(_ style: S) {
        paint = { style._paint(in: $0) }
    }

    init(paint: @escaping @Sendable (EnvironmentValues) -> _Paint) {
        self.paint = paint
    }

    public func _paint(in environment: EnvironmentValues) -> _Paint { paint(environment) }
}

public struct TintShapeStyle: ShapeStyle {
    public func _paint(in environment: EnvironmentValues) -> _Paint { _Paint(source: .css("var(--tint)")) }
}

extension ShapeStyle where Self == TintShapeStyle {
    public static var tint: TintShapeStyle { TintShapeStyle() }
}

/// The styles to reapply to a presentation, which is not a DOM descendant of its presenter.
final class InheritedStyles: Sendable {
    let foreground: ResolvedPaint?
    let tint: ResolvedPaint?

    init(foreground: ResolvedPaint?, tint: ResolvedPaint?) {
        self.foreground = foreground
        self.tint = tint
    }
}

extension View {
    public func foregroundStyle<S: ShapeStyle>(_ style: S) -> some View {
        applyInheritedStyle(style, property: "color") { InheritedStyles(foreground: $0, tint: $1?.tint) }
    }

    public func tint<S: ShapeStyle>(_ tint: S) -> some View {
        applyInheritedStyle(tint, property: "--tint") { InheritedStyles(foreground: $1?.foreground, tint: $0) }
    }

    public func preferredColorScheme(_ colorScheme: ColorScheme?) -> some View {
        _Primitive { context in
            var context = context
            context.pass.colorScheme = context.pass.colorScheme ?? colorScheme
            context.environment.colorScheme = colorScheme ?? context.environment.colorScheme
            return context.render(self)
        }
    }

    private func applyInheritedStyle(
        _ style: some ShapeStyle, property: String,
        merge: @escaping (ResolvedPaint, InheritedStyles?) -> InheritedStyles
    ) -> _Primitive {
        _Primitive { context in
            var context = context
            let paint = ResolvedPaint(style, in: context.environment)
            context.environment.inheritedStyles = merge(paint, context.environment.inheritedStyles)
            let elements = context.render(self)
            for element in elements where element.style(property) == nil { element.style(property, paint.color) }
            return elements
        }
    }
}
