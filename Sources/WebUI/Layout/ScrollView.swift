public struct ScrollView<Content: View>: View {
    private let axes: Axis.Set
    private let content: Content

    public init(_ axes: Axis.Set = .vertical, @ViewBuilder content: () -> Content) {
        self.axes = axes
        self.content = content()
    }

    public var body: some View {
        _Primitive { context in
            var childContext = context.child(0)
            childContext.proposal = .init()
            let content = childContext.renderStacked(content)
            let isVertical = axes.contains(.vertical)
            if isVertical { content.expansionHeight = nil }
            if axes.contains(.horizontal) { content.expansionWidth = nil }

            let view = Element("div", axes.contains(.horizontal) ? "v scroll sideways" : "v scroll", [content])
            view.key = context.node.id
            view.scrolls = isVertical
            view.stage = .padded
            view["id"] = "v\(context.node.id)"
            // Keyboard scrolling follows the focus, so a scroll view without an enabled control must be focusable.
            if content.first(where: { $0.isControl && $0["disabled"] == nil }) == nil { view["tabindex"] = "0" }
            return [view.expanding(height: isVertical)]
        }
    }
}

extension View {
    public func safeAreaInset<V: View>(
        edge: VerticalEdge, alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil,
        @ViewBuilder content: () -> V
    ) -> some View {
        let inset = content()
        return _Primitive { context in
            let main = context.child(0).renderStacked(self)
            let bar = context.child(1).renderStacked(inset)
            bar.expansionHeight = nil
            // The bar is positioned, so that its shadow is painted over the content.
            bar.style("align-self", alignment.css).style("position", "relative")
            return [Element.stack(.vertical, spacing: spacing ?? 0, edge == .top ? [bar, main] : [main, bar])]
        }
    }

    /// A no-op, because the browser already lays out the page inside the safe area.
    public func ignoresSafeArea(edges: Edge.Set = .all) -> some View { self }
}
