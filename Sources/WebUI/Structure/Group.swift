public struct Group<Content: View>: View {
    private let content: Content

    public init(@ViewBuilder content: () -> Content) {
        self.content = content()
    }

    public var body: some View { content }
}

public struct EmptyView: View {
    public init() {}

    public var body: some View { _Primitive { _ in [] } }
}

public struct AnyView: View {
    private let content: any View

    public init<V: View>(_ view: V) {
        content = view
    }

    /// The state is reset when the type of `content` changes.
    public var body: some View {
        _Primitive { $0.child(id: ObjectIdentifier(type(of: content))).renderKeyed(content) }
    }
}

extension View {
    public func id<ID: Hashable>(_ id: ID) -> some View {
        _Primitive { $0.child(id: id).renderKeyed(self) }
    }
}
