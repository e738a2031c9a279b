/// The data of a view that persists between render passes: its state, and its children by structural position.
@MainActor
final class Node {
    /// Unique within the renderer and never reused, so it is also the key of DOM elements.
    let id: Int
    /// Children keyed by index. Most nodes have only these, and an array avoids hashing.
    private var childrenByIndex: [Node?] = []
    private var childrenByID: [AnyHashable: Node] = [:]
    private var states: [Int: AnyObject] = [:]
    private var lastPass = 0
    private var isRetained = false

    init(id: Int) {
        self.id = id
    }

    func child(at index: Int, in pass: RenderPass) -> Node {
        while childrenByIndex.count <= index { childrenByIndex.append(nil) }
        return Self.visitNode(&childrenByIndex[index], in: pass)
    }

    func child(id: AnyHashable, in pass: RenderPass) -> Node {
        Self.visitNode(&childrenByID[id], in: pass)
    }

    func state<T: AnyObject>(at index: Int = 0, make: () -> T) -> T {
        if let state = states[index] as? T { return state }
        let state = make()
        states[index] = state
        return state
    }

    /// Preserves the state of this subtree although the current pass does not render it, as for an unselected tab.
    func retainState() {
        isRetained = true
    }

    /// Removes every descendant that `pass` did not visit.
    func removeUnvisitedNodes(after pass: Int) {
        guard !isRetained else { return }
        for index in childrenByIndex.indices where childrenByIndex[index]?.sweepIfVisited(pass) == false {
            childrenByIndex[index] = nil
        }
        for (id, child) in childrenByID where !child.sweepIfVisited(pass) { childrenByID[id] = nil }
    }

    private func sweepIfVisited(_ pass: Int) -> Bool {
        if lastPass == pass { removeUnvisitedNodes(after: pass) }
        return lastPass == pass
    }

    private static func visitNode(_ slot: inout Node?, in pass: RenderPass) -> Node {
        let node = slot ?? Node(id: pass.renderer.makeID())
        slot = node
        node.lastPass = pass.number
        node.isRetained = false
        return node
    }
}
