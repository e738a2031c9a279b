@MainActor
@resultBuilder
public struct ViewBuilder {
    public static func buildExpression<Content: View>(_ content: Content) -> Content { content }

    public static func buildBlock() -> EmptyView { EmptyView() }

    public static func buildBlock<Content: View>(_ content: Content) -> Content { content }

    public static func buildBlock(_ first: any View, _ second: any View, _ rest: any View...) -> _Primitive {
        let views = [first, second] + rest
        return _Primitive { context in
            views.indices.flatMap { context.child($0).renderKeyed(views[$0]) }
        }
    }

    public static func buildIf<Content: View>(_ content: Content?) -> Content? { content }

    public static func buildEither(first: some View) -> _Primitive {
        _Primitive { $0.child(0).renderKeyed(first) }
    }

    public static func buildEither(second: some View) -> _Primitive {
        _Primitive { $0.child(1).renderKeyed(second) }
    }
}

extension Optional: View where Wrapped: View {
    public var body: some View {
        _Primitive { context in map { context.child(0).renderKeyed($0) } ?? [] }
    }
}
