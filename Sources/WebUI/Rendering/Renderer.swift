import Synchronization

/// Maintains one view tree, renders it to HTML and dispatches browser events to it.
@MainActor
package final class Renderer {
    /// A command for the browser that is separate from the page content.
    package enum Request: Equatable {
        case open(URL)
        case announce(String)
    }

    /// The renderer of the running action or task, for APIs that have no access to a view's context.
    nonisolated static let current = TaskLocal<Renderer?>(wrappedValue: nil)

    /// Called once when the rendered page becomes stale, and not again until the next render.
    package var onChange: @MainActor () -> Void = {}
    package var onRequest: @MainActor (Request) -> Void = { _ in }
    package var scenePhase = ScenePhase.active { didSet { if scenePhase != oldValue { invalidate() } } }
    package var colorScheme = ColorScheme.light { didSet { if colorScheme != oldValue { invalidate() } } }

    /// The URL passed to `onOpenURL`. It is cleared after the first render.
    private(set) var openedURL: URL?
    private var root: (any View)?
    private var tree = Node(id: 0)
    private var lastID = 0
    private var pass: RenderPass?
    private var activeHandlers: [Int: RenderPass.LifecycleHandler] = [:]
    private var page = Page.empty
    private var changeObserver = ChangeObserver(isStale: true)
    private var isRendering = false

    /// Bounds the passes per render, because a view that changes state on every pass would loop forever.
    private static let maximumPassCount = 8

    package init(_ root: some View, openedURL: URL? = nil) {
        self.root = root
        self.openedURL = openedURL
    }

    /// Returns the current page. Views are evaluated only if the page is stale.
    package func render() -> Page {
        guard changeObserver.isStale, let root else { return page }
        isRendering = true
        Self.current.withValue(self) {
            for _ in 0..<Self.maximumPassCount where changeObserver.isStale { runPass(over: root) }
        }
        isRendering = false
        openedURL = nil
        guard let pass else { return page }
        page = Page(pass)
        // Deallocating thousands of elements is slow, so it runs after this render instead of delaying the next event.
        Task { [weak pass] in
            for layer in pass?.layers ?? [] { layer.discardElement() }
        }
        return page
    }

    /// Runs the handler for `token` with `value`. The token of a removed control is ignored.
    package func send(_ token: String, value: String = "") {
        _ = render()
        Self.current.withValue(self) { pass?.handlers[token]?(value) }
    }

    /// Pops screens and dismisses presentations, newest first, until at most `depth` remain.
    package func goBack(toDepth depth: Int) {
        for _ in 0..<max(0, render().depth - max(0, depth)) where render().depth > depth {
            Self.current.withValue(self) { pass?.backActions.last?() }
        }
    }

    /// Ends tasks and presentations, and frees all view state.
    package func close() {
        root = nil
        onChange = {}
        onRequest = { _ in }
        changeObserver.cancel()
        updateLifecycleHandlers([])
        pass = nil
        tree = Node(id: 0)
    }

    func makeID() -> Int {
        lastID += 1
        return lastID
    }

    func invalidate() {
        if changeObserver.markStale(), !isRendering { onChange() }
    }

    private func runPass(over root: any View) {
        let pass = RenderPass(renderer: self, after: pass)
        let window = Layer(kind: .window)
        pass.layers = [window]
        var context = Context(pass: pass, node: tree, screen: Screen(in: window))
        context.environment.scenePhase = scenePhase
        context.environment.colorScheme = colorScheme

        changeObserver.cancel()
        changeObserver = ChangeObserver(isStale: false)
        changeObserver.track {
            window.fill(with: root, in: context)
        } onChange: { [weak self] in
            Task { @MainActor in
                if let self, self.changeObserver.isStale { self.onChange() }
            }
        }

        tree.removeUnvisitedNodes(after: pass.number)
        self.pass = pass
        updateLifecycleHandlers(pass.lifecycleHandlers.filter { $0.handler.screen?.isCovered != true })
        for effect in pass.effects { effect() }
        pass.effects = []
    }

    private func updateLifecycleHandlers(_ lifecycleHandlers: [(id: Int, handler: RenderPass.LifecycleHandler)]) {
        let previousHandlers = activeHandlers
        activeHandlers = Dictionary(lifecycleHandlers.map { ($0.id, $0.handler) }) { first, _ in first }
        for id in previousHandlers.keys.sorted(by: >) where activeHandlers[id] == nil { previousHandlers[id]?.end() }
        for (id, handler) in lifecycleHandlers where previousHandlers[id] == nil { handler.begin() }
    }
}

/// Observes the first change to any value that one render pass has read.
private final class ChangeObserver: Observable, Sendable {
    private let stale: Atomic<Bool>
    private let registrar = ObservationRegistrar()

    init(isStale: Bool) {
        stale = Atomic(isStale)
    }

    var isStale: Bool { stale.load(ordering: .relaxed) }

    /// Returns `true` if the observer was not already stale.
    func markStale() -> Bool { !stale.exchange(true, ordering: .relaxed) }

    func track(_ pass: () -> Void, onChange: @escaping @Sendable () -> Void) {
        withObservationTracking {
            registrar.access(self, keyPath: \.isStale)
            pass()
        } onChange: {
            if self.markStale() { onChange() }
        }
    }

    /// Triggers the observation to unregister it. Otherwise each pass would leak an observer on every unchanged object.
    func cancel() {
        _ = markStale()
        registrar.withMutation(of: self, keyPath: \.isStale) {}
    }
}
