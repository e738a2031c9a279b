/// The output of a view under a full-screen cover, from the last pass that rendered it.
///
/// A covered view is invisible and receives no events, so later passes replay this snapshot instead of rendering it.
/// Its state, tasks and history entries are preserved, and it renders again when the cover is dismissed.
@MainActor
struct PresenterSnapshot {
    private let lifecycleHandlers: [(id: Int, handler: RenderPass.LifecycleHandler)]
    private let layers: [Layer]
    private let backActions: [@MainActor () -> Void]
    private let title: String?
    private let colorScheme: ColorScheme?

    static func render(_ view: some View, in context: Context, isCovered: Bool) -> [Element] {
        let (pass, screen) = (context.pass, context.screen)
        // A screen in a navigation stack also declares the screens pushed above it, so it is always rendered.
        guard screen.appendToPath == nil else { return context.render(view) }
        if isCovered, let snapshot = pass.previousPresenters[context.node.id] {
            snapshot.replay(in: context)
            return []
        }
        let initialCounts = (
            lifecycleHandlers: pass.lifecycleHandlers.count, layers: pass.layers.count,
            steps: screen.layer.backActions.count
        )
        let elements = context.render(view)
        pass.presenters[context.node.id] = PresenterSnapshot(
            lifecycleHandlers: Array(pass.lifecycleHandlers[initialCounts.lifecycleHandlers...]),
            layers: Array(pass.layers[initialCounts.layers...]),
            backActions: Array(screen.layer.backActions[initialCounts.steps...]), title: screen.title,
            colorScheme: pass.colorScheme)
        return elements
    }

    private func replay(in context: Context) {
        let (pass, screen) = (context.pass, context.screen)
        context.node.retainState()
        pass.presenters[context.node.id] = self
        pass.lifecycleHandlers += lifecycleHandlers
        pass.layers += layers
        pass.colorScheme = pass.colorScheme ?? colorScheme
        screen.layer.backActions += backActions
        screen.title = screen.title ?? title
    }
}
