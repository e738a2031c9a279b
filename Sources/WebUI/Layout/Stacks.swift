public struct VStack<Content: View>: View {
    private let alignment: HorizontalAlignment
    private let spacing: CGFloat?
    private let content: Content

    public init(
        alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil, @ViewBuilder content: () -> Content
    ) {
        self.alignment = alignment
        self.spacing = spacing
        self.content = content()
    }

    public var body: some View {
        _Primitive { context in
            var context = context
            context.axis = .vertical
            context.proposal = .init(width: context.proposal.width)
            let stack = Element.stack(.vertical, spacing: spacing, context.render(content))
            return stack.children.isEmpty
                ? [] : [stack.style("align-items", alignment == .center ? nil : alignment.css)]
        }
    }
}

public struct HStack<Content: View>: View {
    private let alignment: VerticalAlignment
    private let spacing: CGFloat?
    private let content: Content

    public init(alignment: VerticalAlignment = .center, spacing: CGFloat? = nil, @ViewBuilder content: () -> Content) {
        self.alignment = alignment
        self.spacing = spacing
        self.content = content()
    }

    public var body: some View {
        _Primitive { context in
            var context = context
            context.axis = .horizontal
            context.proposal.width = nil
            let stack = Element.stack(.horizontal, spacing: spacing, context.render(content))
            return stack.children.isEmpty
                ? [] : [stack.style("align-items", alignment == .center ? nil : alignment.css)]
        }
    }
}

public struct ZStack<Content: View>: View {
    private let alignment: Alignment
    private let content: Content

    public init(alignment: Alignment = .center, @ViewBuilder content: () -> Content) {
        self.alignment = alignment
        self.content = content()
    }

    public var body: some View {
        _Primitive { context in
            var context = context
            context.axis = nil
            return [Element.container("z", context.render(content)).style("place-items", alignment.css)]
        }
    }
}

extension Element {
    static let defaultSpacing: CGFloat = 8

    /// Returns an element that expands along each axis on which a child expands, like a SwiftUI container.
    static func container(_ classes: String, _ children: [Element]) -> Element {
        let container = Element("div", classes, children)
        container.scrolls = children.contains { $0.scrolls }
        return container.expanding(
            width: children.contains { $0.expansionWidth != nil },
            height: children.contains { $0.expansionHeight != nil })
    }

    static func stack(_ axis: Axis, spacing: CGFloat?, _ children: [Element]) -> Element {
        if axis == .horizontal {
            preventShortTextWrapping(in: children)
        } else {
            markDeferrableElements(among: children)
        }
        let stack = container(axis == .vertical ? "v" : "h", children)
        return children.count > 1 ? stack.style("gap", (spacing ?? defaultSpacing).px) : stack
    }

    /// Marks the elements that the first frame may omit if they are below the fold. Only full-width elements qualify,
    /// because omitting them does not change the remaining layout.
    static func markDeferrableElements(among parts: [Element]) {
        let minimumElementCount = 4
        for part in parts.dropFirst() where part.expansionWidth == .infinity && part.expansionHeight == nil {
            var visitedCount = 0
            let last = part.first { _ in
                visitedCount += 1
                return visitedCount == minimumElementCount
            }
            if last != nil { part.classes += " part" }
        }
    }

    /// Prevents short text in `row` from shrinking. SwiftUI wraps only the long text, whereas flexbox would shrink
    /// both.
    private static func preventShortTextWrapping(in row: [Element]) {
        let maximumShortTextLength = 18
        let lengths = row.map(\.textLength)
        guard lengths.contains(where: { $0 > maximumShortTextLength }) else { return }
        for (element, length) in zip(row, lengths)
        where length <= maximumShortTextLength && element.expansionWidth == nil {
            element.style("flex-shrink", "0")
        }
    }
}
