public struct ButtonRole: Equatable, Sendable {
    private let name: String

    public static let destructive = ButtonRole(name: "destructive")
    public static let cancel = ButtonRole(name: "cancel")
}

public struct Button<Label: View>: View {
    private let role: ButtonRole?
    private let action: @MainActor () -> Void
    private let label: Label

    public init(action: @escaping @MainActor () -> Void, @ViewBuilder label: () -> Label) {
        self.init(role: nil, action: action, label: label)
    }

    public init(role: ButtonRole?, action: @escaping @MainActor () -> Void, @ViewBuilder label: () -> Label) {
        self.role = role
        self.action = action
        self.label = label()
    }

    public var body: some View {
        _Primitive { context in
            let button = Element.button(label, role: role, in: context)
            let alert = context.environment[stored: AlertDismissal.self]
            context.registerControl(button, actionLabel: button.accessibleName) { _ in
                action()
                alert?.dismiss()
            }
            if role == .cancel { button["data-cancel"] = "" }
            return [button]
        }
    }
}

extension Button where Label == Text {
    public init<S: StringProtocol>(_ title: S, action: @escaping @MainActor () -> Void) {
        self.init(action: action) { Text(title) }
    }

    public init<S: StringProtocol>(_ title: S, role: ButtonRole?, action: @escaping @MainActor () -> Void) {
        self.init(role: role, action: action) { Text(title) }
    }
}

extension Button where Label == WebUI.Label<Text, Image> {
    public init<S: StringProtocol>(_ title: S, systemImage: String, action: @escaping @MainActor () -> Void) {
        self.init(action: action) { Label(title, systemImage: systemImage) }
    }
}

public struct Link<Label: View>: View {
    private let destination: URL
    private let label: Label

    public init(destination: URL, @ViewBuilder label: () -> Label) {
        self.destination = destination
        self.label = label()
    }

    public var body: some View {
        _Primitive { context in
            let link = Element.button(label, role: nil, in: context)
            link.tag = "div"
            if context.environment.isEnabled { link.link(to: destination) }
            return [link]
        }
    }
}

extension Link where Label == Text {
    public init<S: StringProtocol>(_ title: S, destination: URL) {
        self.init(destination: destination) { Text(title) }
    }
}

extension Element {
    /// Converts this element to a link that opens in a new tab. Does nothing unless `url` is HTTP or HTTPS.
    func link(to url: URL) {
        guard url.isWebAddress else { return }
        tag = "a"
        isControl = true
        with(["href": url.absoluteString, "target": "_blank", "rel": "noopener noreferrer"])
    }

    fileprivate static func button(_ label: some View, role: ButtonRole?, in context: Context) -> Element {
        let style = context.environment.buttonAppearance ?? .tinted
        var childContext = context.child(0)
        childContext.axis = .horizontal
        let row = _Primitive { context in
            let parts = context.render(label)
            return parts.count == 1 ? parts : [Element.stack(.horizontal, spacing: nil, parts)]
        }
        let configuration = ButtonStyleConfiguration(role: role, label: .init(content: row))
        let content = Element.container("", style.render(configuration, childContext))
        let contentElement =
            content.children.count == 1 ? content.children[0] : Element.stack(.vertical, spacing: nil, content.children)
        let button = contentElement.canBeButton ? contentElement : contentElement.wrapped()
        button.tag = "button"
        button.classes = "v frame button \(style.classes)"
        if role == .destructive { button.classes += " destructive" }
        button.decorated = nil
        button.stage = max(button.stage, .framed)
        // Copying the radius makes the focus ring match the rounded corners.
        return button.style("border-radius", contentElement.style("border-radius"))
    }

    /// Whether this element can be the `button` without a wrapper, which requires a frame of at least 44 points.
    private var canBeButton: Bool {
        guard classes == "v frame", isLayoutOnly, stage <= .painted, fixedWidth == nil, fixedHeight == nil else {
            return false
        }
        return minHeight.map { $0 >= 44 } ?? (style("background") == nil)
    }
}
