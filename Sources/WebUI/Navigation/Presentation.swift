extension View {
    public func sheet<Content: View>(
        isPresented: Binding<Bool>, onDismiss: (@MainActor () -> Void)? = nil,
        @ViewBuilder content: @escaping () -> Content
    ) -> some View {
        presenting(.sheet, item: isPresented.item, onDismiss: onDismiss) { _ in content() }
    }

    public func sheet<Item: Identifiable, Content: View>(
        item: Binding<Item?>, onDismiss: (@MainActor () -> Void)? = nil,
        @ViewBuilder content: @escaping (Item) -> Content
    ) -> some View {
        presenting(.sheet, item: item, onDismiss: onDismiss, content: content)
    }

    public func fullScreenCover<Content: View>(
        isPresented: Binding<Bool>, onDismiss: (@MainActor () -> Void)? = nil,
        @ViewBuilder content: @escaping () -> Content
    ) -> some View {
        presenting(.cover, item: isPresented.item, onDismiss: onDismiss) { _ in content() }
    }

    public func fullScreenCover<Item: Identifiable, Content: View>(
        item: Binding<Item?>, onDismiss: (@MainActor () -> Void)? = nil,
        @ViewBuilder content: @escaping (Item) -> Content
    ) -> some View {
        presenting(.cover, item: item, onDismiss: onDismiss, content: content)
    }

    public func presentationBackground<S: ShapeStyle>(_ style: S) -> some View {
        visiting { $0.screen.layer.background = ResolvedPaint(style, in: $0.environment).color }
    }

    /// Presents `content` in a new layer. `onDismiss` runs once, when the presentation is removed from the tree.
    func presenting<Item: Identifiable>(
        _ kind: Layer.Kind, item: Binding<Item?>, onDismiss: (@MainActor () -> Void)?,
        content: @escaping (Item) -> some View
    ) -> _Primitive {
        _Primitive { context in
            let presenter = context.child(0)
            let elements =
                kind == .cover
                ? PresenterSnapshot.render(self, in: presenter, isCovered: item.wrappedValue != nil)
                : presenter.render(self)
            guard let value = item.wrappedValue else { return elements }

            let layer = Layer(kind: kind)
            let dismissLayer: @MainActor () -> Void = { item.wrappedValue = nil }
            layer.backActions = [dismissLayer]
            context.pass.layers.append(layer)

            var childContext = context.child(1).child(id: value.id)
            childContext.screen = Screen(in: layer)
            childContext.proposal = .init()
            childContext.environment.text = TextAppearance()
            childContext.environment.controls = ControlOptions()
            childContext.environment.buttonAppearance = nil
            childContext.environment.dismiss = DismissAction { item.wrappedValue = nil }
            context.pass.lifecycleHandlers.append(
                (childContext.node.id, RenderPass.LifecycleHandler(end: onDismiss ?? {})))
            layer.fill(with: content(value), in: childContext.child(0))
            layer.element?["data-dismiss"] = childContext.token { _ in dismissLayer() }
            return elements
        }
    }
}

/// The placeholder item of a presentation that is controlled by a `Bool`.
struct PresentationMarker: Identifiable, Hashable {
    let id = 0
}

extension Binding where Value == Bool {
    var item: Binding<PresentationMarker?> {
        Binding<PresentationMarker?>(
            get: { wrappedValue ? PresentationMarker() : nil }, set: { wrappedValue = $0 != nil })
    }
}
