/// The handlers, effects and layers that one traversal of the view tree collects.
@MainActor
final class RenderPass {
    /// The callbacks for a view's appearance and disappearance, as used by tasks and presentations.
    struct LifecycleHandler {
        /// If set, the handler is active only while this screen is not covered.
        var screen: Screen?
        var begin: @MainActor () -> Void = {}
        var end: @MainActor () -> Void = {}
    }

    unowned let renderer: Renderer
    let number: Int
    var handlers: [String: @MainActor (String) -> Void] = [:]
    /// The lifecycle handlers in tree order, each with its node ID.
    var lifecycleHandlers: [(id: Int, handler: LifecycleHandler)] = []
    /// Closures that run after the pass, because they may change state.
    var effects: [@MainActor () -> Void] = []
    /// The window's layer, followed by one layer per presentation.
    var layers: [Layer] = []
    var colorScheme: ColorScheme?
    /// Snapshots of the views that can present a cover, keyed by node ID.
    var presenters: [Int: PresenterSnapshot] = [:]
    let previousPresenters: [Int: PresenterSnapshot]

    init(renderer: Renderer, after previous: RenderPass?) {
        self.renderer = renderer
        number = (previous?.number ?? 0) + 1
        previousPresenters = previous?.presenters ?? [:]
    }

    /// The Back actions of all layers, oldest first.
    var backActions: [@MainActor () -> Void] { layers.flatMap(\.backActions) }
}
