public struct NavigationLink<Label: View, Destination: View>: View {
    private enum Target {
        case view(() -> Destination)
        case value(AnyHashable?)
    }

    @State private var isActive = false
    private let target: Target
    private let label: Label

    public init(@ViewBuilder destination: @escaping () -> Destination, @ViewBuilder label: () -> Label) {
        target = .view(destination)
        self.label = label()
    }

    public var body: some View {
        switch target {
        case .view(let destination):
            Button(action: { isActive = true }, label: { label })
                .navigationDestination(isPresented: $isActive, destination: destination)
        case .value(let value):
            _Primitive { context in
                let append = context.screen.appendToPath
                let button = Button(action: { if let value { append?(value) } }, label: { label })
                return context.render(button.disabled(value == nil))
            }
        }
    }
}

extension NavigationLink where Label == Text {
    public init<S: StringProtocol>(_ title: S, @ViewBuilder destination: @escaping () -> Destination) {
        self.init(destination: destination) { Text(title) }
    }
}

extension NavigationLink where Destination == Never {
    public init<P: Hashable>(value: P?, @ViewBuilder label: () -> Label) {
        target = .value(value.map { AnyHashable($0) })
        self.label = label()
    }

    public init<S: StringProtocol, P: Hashable>(_ title: S, value: P?) where Label == Text {
        self.init(value: value) { Text(title) }
    }
}

extension View {
    public func navigationDestination<D: Hashable, C: View>(
        for data: D.Type, @ViewBuilder destination: @escaping (D) -> C
    ) -> some View {
        visiting { $0.screen.destinations.append { ($0.base as? D).map(destination) } }
    }

    public func navigationDestination<V: View>(
        isPresented: Binding<Bool>, @ViewBuilder destination: @escaping () -> V
    ) -> some View {
        navigationDestination(item: isPresented.item) { _ in destination() }
    }

    public func navigationDestination<D: Hashable, C: View>(
        item: Binding<D?>, @ViewBuilder destination: @escaping (D) -> C
    ) -> some View {
        visiting { context in
            guard let value = item.wrappedValue else { return }
            let id = context.child(1).child(id: value).node.id
            context.screen.push = Screen.Push(id: id, view: destination(value)) { item.wrappedValue = nil }
        }
    }
}
