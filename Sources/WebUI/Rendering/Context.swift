/// The tree position, environment and layout constraints with which a view is rendered.
@MainActor
struct Context {
    /// The proposed size, where fixed frames determine it. The browser computes the `nil` dimensions.
    struct Proposal {
        var width: CGFloat?
        var height: CGFloat?
        var maxHeight: CGFloat?
    }

    let pass: RenderPass
    var node: Node
    var screen: Screen
    var environment = EnvironmentValues()
    /// The axis of the nearest stack, which `Spacer` and `Divider` use.
    var axis: Axis? = .vertical
    var proposal = Proposal()

    /// Caches the indices of each type's property wrappers, so that types without any skip reflection.
    private static var boundProperties: [ObjectIdentifier: [Int]] = [:]

    func child(_ index: Int) -> Context { withNode(to: node.child(at: index, in: pass)) }

    func child(id: some Hashable) -> Context { withNode(to: node.child(id: AnyHashable(id), in: pass)) }

    func render<V: View>(_ view: V) -> [Element] {
        if V.self == _Primitive.self, let primitive = view as? _Primitive { return primitive.render(self) }
        bindProperties(of: view)
        return child(0).render(view.body)
    }

    /// Renders `view` with a key, so that the page can identify its element when siblings are inserted, removed or
    /// moved.
    func renderKeyed(_ view: some View) -> [Element] {
        let elements = render(view)
        if elements.count == 1, elements[0].key == nil { elements[0].key = node.id }
        return elements
    }

    /// Renders `view` as one element, wrapping multiple elements in a vertical stack.
    func renderStacked(_ view: some View) -> Element {
        var context = self
        context.axis = .vertical
        let elements = context.render(view)
        return elements.count == 1 ? elements[0] : Element.stack(.vertical, spacing: nil, elements)
    }

    func bindProperties<Subject>(of subject: Subject) {
        let type = ObjectIdentifier(Subject.self)
        let cachedIndices = Self.boundProperties[type]
        if cachedIndices?.isEmpty == true { return }
        let properties = Mirror(reflecting: subject).children
        let indices = cachedIndices ?? properties.enumerated().filter { $1.value is any BoundProperty }.map(\.offset)
        if cachedIndices == nil { Self.boundProperties[type] = indices }
        for index in indices {
            let property = properties[properties.index(properties.startIndex, offsetBy: index)].value
            (property as? any BoundProperty)?.bind(to: self, index: index)
        }
    }

    /// Registers `action` as the event handler of `element`, or marks `element` as disabled.
    ///
    /// - Parameter actionLabel: The control's label. A change issues a new token, so a click on the old label is
    ///   ignored.
    func registerControl(_ element: Element, actionLabel: String = "", action: @escaping @MainActor (String) -> Void) {
        element.isControl = true
        element["id"] = "v\(node.id)"
        element.key = node.id
        if environment.isEnabled {
            element["data-on"] = token(actionLabel: actionLabel, action: action)
        } else {
            element["disabled"] = ""
        }
    }

    func token(actionLabel: String = "", action: @escaping @MainActor (String) -> Void) -> String {
        let token = node.state(at: Token.stateIndex) { Token() }
        if token.actionLabel != actionLabel {
            token.actionLabel = actionLabel
            token.value = String(pass.renderer.makeID())
        }
        pass.handlers[token.value] = { [screen] value in
            if !screen.isCovered { action(value) }
        }
        return token.value
    }

    private func withNode(to node: Node) -> Context {
        var context = self
        context.node = node
        return context
    }
}

private final class Token {
    /// The index is negative, so that it cannot collide with the indices of a view's properties.
    static let stateIndex = -1
    var actionLabel: String?
    var value = ""
}
