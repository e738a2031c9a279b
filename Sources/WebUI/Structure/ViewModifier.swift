@MainActor
public protocol ViewModifier {
    associatedtype Body: View
    typealias Content = _Primitive

    @ViewBuilder func body(content: Content) -> Body
}

extension View {
    public func modifier<T: ViewModifier>(_ modifier: T) -> some View {
        _Primitive { context in
            context.bindProperties(of: modifier)
            return context.child(0).render(modifier.body(content: _Primitive { $0.render(self) }))
        }
    }
}
