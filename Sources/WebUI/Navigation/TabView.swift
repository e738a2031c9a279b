@MainActor
public struct Tab<Value: Hashable> {
    fileprivate let title: String
    fileprivate let systemImage: String
    fileprivate let value: Value
    fileprivate let content: any View

    public init<S: StringProtocol, Content: View>(
        _ title: S, systemImage: String, value: Value, @ViewBuilder content: () -> Content
    ) {
        self.title = String(title)
        self.systemImage = systemImage
        self.value = value
        self.content = content()
    }
}

@MainActor
@resultBuilder
public struct TabContentBuilder<TabValue: Hashable> {
    public static func buildExpression(_ content: Tab<TabValue>) -> [Tab<TabValue>] { [content] }

    public static func buildBlock(_ content: [Tab<TabValue>]...) -> [Tab<TabValue>] { content.flatMap(\.self) }

    public static func buildIf(_ content: [Tab<TabValue>]?) -> [Tab<TabValue>] { content ?? [] }
}

public struct TabView<SelectionValue: Hashable>: View {
    private let selection: Binding<SelectionValue>
    private let tabs: [Tab<SelectionValue>]

    public init(
        selection: Binding<SelectionValue>, @TabContentBuilder<SelectionValue> content: () -> [Tab<SelectionValue>]
    ) {
        self.selection = selection
        tabs = content()
    }

    /// Renders only the selected tab. The other tabs keep their state.
    public var body: some View {
        _Primitive { context in
            guard let selected = tabs.first(where: { $0.value == selection.wrappedValue }) ?? tabs.first else {
                return []
            }
            for tab in tabs where tab.value != selected.value {
                context.child(0).child(id: tab.value).node.retainState()
            }

            let layer = context.screen.layer
            let firstActionIndex = layer.backActions.count
            let tabContext = context.child(0).child(id: selected.value)
            let page = Element.container("v frame screen", [tabContext.renderStacked(selected.content)]).expanding()
            page.key = tabContext.node.id
            page["id"] = "tab\(tabContext.node.id)"
            context.screen.title = context.screen.title ?? selected.title

            let popToRoot = layer.backActions.dropFirst(firstActionIndex).first
            let buttons = tabs.map {
                button(for: $0, isSelected: $0.value == selected.value, popToRoot: popToRoot, in: context)
            }
            let bar = Element("nav", "tab-bar", buttons).with(["aria-label": "Main"]).style(
                "background", layer.tabBarBackground)
            bar.key = context.node.id
            return [Element.container("tabs", [bar, page])]
        }
    }

    private func button(
        for tab: Tab<SelectionValue>, isSelected: Bool, popToRoot: (@MainActor () -> Void)?, in context: Context
    ) -> Element {
        var context = context.child(1).child(id: tab.value)
        context.environment.text = TextAppearance()
        let icon = context.render(Image(systemName: tab.systemImage))
        let button = Element("button", "", icon + [Element("span", text: tab.title)])
        context.registerControl(button) { _ in
            if isSelected { popToRoot?() }
            selection.wrappedValue = tab.value
        }
        return button.with(["aria-current": isSelected ? "page" : nil])
    }
}
