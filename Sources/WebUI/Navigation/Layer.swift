/// The state of the window, or of one presentation above it, during one render pass.
@MainActor
final class Layer {
    enum Kind: String {
        case window = "window"
        case sheet = "sheet"
        case cover = "cover"
        case alert = "alert"
    }

    let kind: Kind
    var title: String?
    /// The Back actions of this layer: the presentation's dismissal, followed by one pop per pushed screen.
    var backActions: [@MainActor () -> Void] = []
    var background: String?
    var tabBarBackground: String?
    var navigationBarBackground: String?
    private(set) var element: Element?

    init(kind: Kind) {
        self.kind = kind
    }

    func fill(with view: some View, in context: Context) {
        let content = context.renderStacked(view)
        title = title ?? context.screen.title
        let heading = content.mainHeading
        let element = Element(kind == .window ? "main" : "dialog", "v frame \(kind.rawValue)", [content])
        if heading == nil, kind != .alert, let title {
            element.children.insert(Element("h1", "unseen", text: title), at: 0)
        }
        if kind != .window {
            let name = title ?? (heading ?? content.first { $0.accessibility?.heading != nil })?.accessibleName
            element.with(["open": "", "aria-label": name ?? "Dialog", "role": kind == .alert ? "alertdialog" : nil])
        }
        let inherited = context.environment.inheritedStyles
        element.key = context.node.id
        element["id"] = "layer\(context.node.id)"
        self.element = element.style("color", inherited?.foreground?.color).style("--tint", inherited?.tint?.color)
            .style("--paper", background ?? navigationBarBackground)
    }

    func discardElement() {
        element = nil
    }
}

/// The navigation state that the views of one screen declare during one render pass.
@MainActor
final class Screen {
    /// A push that a binding has requested.
    struct Push {
        let id: Int
        let view: any View
        let pop: @MainActor () -> Void
    }

    let layer: Layer
    var title: String?
    var push: Push?
    /// Closures that return the screen for a path value, or `nil` if the value has another type.
    var destinations: [@MainActor (AnyHashable) -> (any View)?] = []
    /// Appends a value to the path of the enclosing navigation stack.
    var appendToPath: (@MainActor (AnyHashable) -> Void)?
    private let parent: Screen?
    private var isDirectlyCovered = false

    init(in layer: Layer, parent: Screen? = nil) {
        self.layer = layer
        self.parent = parent
    }

    /// Whether another screen covers this one. A covered screen keeps its state, but runs no tasks and ignores events.
    var isCovered: Bool { isDirectlyCovered || parent?.isCovered == true }

    func cover() {
        isDirectlyCovered = true
    }
}
