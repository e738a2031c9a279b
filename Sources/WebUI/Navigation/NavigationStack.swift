public struct NavigationStack<Root: View>: View {
    @State private var internalPath: [AnyHashable] = []
    private let externalPath: Binding<[AnyHashable]>?
    private let root: Root

    public init(@ViewBuilder root: () -> Root) {
        externalPath = nil
        self.root = root()
    }

    public init<Value: Hashable>(path: Binding<[Value]>, @ViewBuilder root: () -> Root) {
        externalPath = Binding(
            get: { path.wrappedValue.map { AnyHashable($0) } },
            set: { path.wrappedValue = $0.compactMap { $0.base as? Value } })
        self.root = root()
    }

    /// Renders the screens in order from the root, because each declares the next, and displays the last.
    public var body: some View {
        let path = externalPath ?? $internalPath
        return _Primitive { context in
            var entry = StackEntry(root, in: context.child(0), path: path)
            var previousEntry: StackEntry?
            var destinations = entry.screen.destinations
            var consumedValueCount = 0
            while true {
                let retainedValueCount = consumedValueCount
                let push: Screen.Push
                var childContext = entry.context.child(1)
                if let requested = entry.screen.push {
                    push = requested
                } else if let value = path.wrappedValue.dropFirst(retainedValueCount).first,
                    let view = destinations.lazy.compactMap({ $0(value) }).first
                {
                    push = Screen.Push(id: 0, view: view, pop: {})
                    childContext = childContext.child(id: value)
                    consumedValueCount += 1
                } else {
                    break
                }
                let pop: @MainActor () -> Void = {
                    if path.wrappedValue.count > retainedValueCount {
                        path.wrappedValue = Array(path.wrappedValue.prefix(retainedValueCount))
                    }
                    push.pop()
                }
                childContext.environment.dismiss = DismissAction(action: pop)
                context.screen.layer.backActions.append(pop)
                entry.screen.cover()
                previousEntry = entry
                entry = StackEntry(push.view, in: childContext.child(id: push.id), path: path)
                destinations += entry.screen.destinations
            }
            context.screen.title = entry.screen.title ?? previousEntry?.screen.title
            return [entry.element(above: previousEntry)]
        }
    }
}

/// One rendered screen of a stack.
@MainActor
private struct StackEntry {
    /// A longer title is replaced with "Back", as on iOS.
    private static let maximumBackTitleLength = 14

    let context: Context
    let screen: Screen
    private let content: Element

    init(_ view: some View, in context: Context, path: Binding<[AnyHashable]>) {
        self.context = context
        screen = Screen(in: context.screen.layer, parent: context.screen)
        screen.appendToPath = { path.wrappedValue.append($0) }
        var childContext = context.child(0)
        childContext.screen = screen
        content = childContext.renderStacked(view)
    }

    func element(above previousEntry: StackEntry?) -> Element {
        let body = Element.container("v frame", [content]).expanding()
        let element = Element.container("v screen", [body])
        if let previousEntry { element.children.insert(bar(backTo: previousEntry.screen.title), at: 0) }
        element.key = context.node.id
        return element.with(["id": "screen\(context.node.id)"])
    }

    private func bar(backTo previousTitle: String?) -> Element {
        var childContext = context.child(2)
        childContext.screen = screen
        childContext.environment.text = TextAppearance()
        childContext.environment.buttonAppearance = nil
        let dismiss = context.environment.dismiss
        let shortTitle = previousTitle.flatMap { $0.count <= Self.maximumBackTitleLength ? $0 : nil }
        let back = Button(shortTitle ?? "Back", systemImage: "chevron.left") { dismiss() }
            .accessibilityLabel(previousTitle.map { "Back to \($0)" } ?? "Back")
        let bar = Element("div", "navigation-bar", childContext.render(back))
        if let title = screen.title, content.mainHeading == nil {
            let heading = Element("span", text: title)
            heading.updateAccessibility { $0.headingLevel = 1 }
            bar.children.append(heading)
        }
        return bar.expanding(height: false).style("background", screen.layer.navigationBarBackground)
    }
}

extension View {
    public func navigationTitle<S: StringProtocol>(_ title: S) -> some View {
        visiting { $0.screen.title = $0.screen.title ?? String(title) }
    }
}
