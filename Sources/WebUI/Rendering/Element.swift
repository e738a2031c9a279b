/// A mutable HTML element, with the layout metadata that its parent needs.
@MainActor
final class Element {
    /// The order in which CSS applies styles to one box. A modifier of a later stage can reuse the box, and any other
    /// needs a wrapper.
    enum Stage: Comparable {
        case content
        case padded
        case framed
        case painted
        case clipped
        case effects
    }

    var tag: String
    var classes: String
    var text: String?
    var children: [Element]
    var key: Int?
    private(set) var attributes: [(name: String, value: String)] = []
    private(set) var styles: [(name: String, value: String)] = []

    var stage = Stage.content
    /// The maximum size to expand to along each axis, or `nil` if the element is sized to its content.
    var expansionWidth: CGFloat?
    var expansionHeight: CGFloat?
    var fixedWidth: CGFloat?
    var fixedHeight: CGFloat?
    var minHeight: CGFloat?
    /// Whether the element is or contains a scroll view, and so may be shorter than its content.
    var scrolls = false
    /// Whether the element has only a background and corner radius, which can be merged into another element.
    var isPlainFill = false

    var isControl = false
    var accessibility: AccessibilityDescription?
    /// The `Picker` selection value of this element.
    var selectionTag: Any?
    /// The wrapped element, if this element only decorates it.
    var decorated: Element?

    init(_ tag: String = "div", _ classes: String = "", text: String? = nil, _ children: [Element] = []) {
        self.tag = tag
        self.classes = classes
        self.text = text
        self.children = children
    }

    /// The innermost decorated element, inside any padding, frames and backgrounds.
    var semanticElement: Element { decorated?.semanticElement ?? self }

    /// Whether the element is a `div` with no attributes or accessibility description.
    var isLayoutOnly: Bool { tag == "div" && attributes.isEmpty && accessibility == nil }

    /// The text that a screen reader announces for this element.
    var accessibleName: String {
        if accessibility?.isHidden == true { return "" }
        if let label = accessibility?.label ?? text { return label }
        return children.map(\.accessibleName).filter { !$0.isEmpty }.joined(separator: tag == "span" ? "" : " ")
    }

    var textLength: Int { children.reduce(text?.utf8.count ?? 0) { $0 + $1.textLength } }

    subscript(attribute: String) -> String? {
        get { attributes.first { $0.name == attribute }?.value }
        set {
            if let index = attributes.firstIndex(where: { $0.name == attribute }) { attributes.remove(at: index) }
            if let newValue { attributes.append((attribute, newValue)) }
        }
    }

    func first(where matches: (Element) -> Bool) -> Element? {
        if matches(self) { return self }
        for child in children {
            if let match = child.first(where: matches) { return match }
        }
        return nil
    }

    func style(_ name: String) -> String? { styles.first { $0.name == name }?.value }

    @discardableResult
    func style(_ name: String, _ value: String?) -> Element {
        if let index = styles.firstIndex(where: { $0.name == name }) { styles.remove(at: index) }
        guard let value else { return self }
        // Reserving capacity avoids three allocations for a typical element.
        if styles.isEmpty { styles.reserveCapacity(4) }
        styles.append((name, value))
        return self
    }

    @discardableResult
    func with(_ attributes: KeyValuePairs<String, String?>) -> Element {
        for (name, value) in attributes { self[name] = value }
        return self
    }

    @discardableResult
    func expanding(width: Bool = true, height: Bool = true) -> Element {
        if width { expansionWidth = .infinity }
        if height { expansionHeight = .infinity }
        return self
    }

    /// Returns a wrapper that inherits this element's key and layout properties.
    func wrapped(in tag: String = "div", _ classes: String = "v") -> Element {
        let box = Element(tag, classes, [self])
        box.decorated = self
        box.key = key
        box.expansionWidth = expansionWidth
        box.expansionHeight = expansionHeight
        box.fixedWidth = fixedWidth
        box.fixedHeight = fixedHeight
        box.scrolls = scrolls
        box.selectionTag = selectionTag
        return box
    }

    /// Returns the element on which to set the styles of `stage`: `self` if the stage order allows it, or a new
    /// wrapper.
    func box(for stage: Stage) -> Element {
        let box = self.stage < stage || stage == .effects ? self : wrapped()
        box.stage = stage
        box.isPlainFill = false
        return box
    }
}

extension BinaryFloatingPoint {
    /// The value with at most three decimals. `nan` and `inf` become "0", because they would invalidate a declaration
    /// or path.
    var css: String {
        guard isFinite, abs(self) < 1e9 else { return "0" }
        // A chart has thousands of numbers, and formatting integers is much faster than formatting a `Double`.
        let thousandths = Int((Double(self) * 1000).rounded())
        var (text, remainder) = (String(abs(thousandths) / 1000), abs(thousandths) % 1000)
        if remainder > 0 { text += "." }
        while remainder > 0 {
            text += String(remainder / 100)
            remainder = remainder % 100 * 10
        }
        return thousandths < 0 ? "-" + text : text
    }

    var px: String { css + "px" }
    var percent: String { (self * 100).css + "%" }
}
