extension View {
    public func onAppear(perform action: (@MainActor () -> Void)? = nil) -> some View {
        visiting { $0.registerLifecycle(begin: action ?? {}) }
    }

    public func onDisappear(perform action: (@MainActor () -> Void)? = nil) -> some View {
        visiting { $0.registerLifecycle(end: action ?? {}) }
    }

    public func task(_ action: @escaping @MainActor () async -> Void) -> some View {
        task(id: 0, action)
    }

    public func task<T: Equatable>(id value: T, _ action: @escaping @MainActor () async -> Void) -> some View {
        visiting { context in
            let taskState = context.node.state { RunningTask(id: value) }
            if taskState.id != value {
                taskState.id = value
                taskState.generation += 1
            }
            // A new `id` registers a new lifecycle handler, which ends the previous handler and cancels its task.
            context.child(1).child(id: taskState.generation).registerLifecycle {
                taskState.task = Task { await action() }
            } end: {
                taskState.task?.cancel()
                taskState.task = nil
            }
        }
    }

    public func onChange<V: Equatable>(
        of value: V, initial: Bool = false, _ action: @escaping @MainActor (_ oldValue: V, _ newValue: V) -> Void
    ) -> some View {
        visiting { context in
            let previousValueState = context.node.state {
                if initial { context.pass.effects.append { action(value, value) } }
                return LastValue(value)
            }
            let oldValue = previousValueState.value
            previousValueState.value = value
            if oldValue != value { context.pass.effects.append { action(oldValue, value) } }
        }
    }

    public func onChange<V: Equatable>(of value: V, initial: Bool = false, _ action: @escaping @MainActor () -> Void)
        -> some View
    {
        onChange(of: value, initial: initial) { _, _ in action() }
    }

    /// Calls `action` with the URL that the browser tab was opened with.
    public func onOpenURL(perform action: @escaping @MainActor (URL) -> Void) -> some View {
        visiting { context in
            guard let url = context.pass.renderer.openedURL else { return }
            context.registerLifecycle(begin: { action(url) })
        }
    }
}

extension Context {
    fileprivate func registerLifecycle(
        begin: @escaping @MainActor () -> Void = {}, end: @escaping @MainActor () -> Void = {}
    ) {
        pass.lifecycleHandlers.append((node.id, RenderPass.LifecycleHandler(screen: screen, begin: begin, end: end)))
    }
}

private final class RunningTask<ID> {
    var id: ID
    var generation = 0
    var task: Task<Void, Never>?

    init(id: ID) { self.id = id }
}

private final class LastValue<Value> {
    var value: Value

    init(_ value: Value) { self.value = value }
}
