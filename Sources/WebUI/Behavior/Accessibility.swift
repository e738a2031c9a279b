public struct AccessibilityTraits: Equatable, Sendable, ExpressibleByArrayLiteral {
    private let bits: UInt8

    public static let isHeader = AccessibilityTraits(bits: 1)
    public static let isSelected = AccessibilityTraits(bits: 2)
    public static let isImage = AccessibilityTraits(bits: 4)

    public init(arrayLiteral elements: AccessibilityTraits...) {
        bits = elements.reduce(0) { $0 | $1.bits }
    }

    private init(bits: UInt8) {
        self.bits = bits
    }

    func contains(_ other: AccessibilityTraits) -> Bool { bits & other.bits == other.bits }
}

public enum AccessibilityHeadingLevel: Sendable {
    case h1, h2, h3, h4

    var number: Int {
        switch self {
        case .h1: 1
        case .h2: 2
        case .h3: 3
        case .h4: 4
        }
    }
}

public struct AccessibilityChildBehavior: Hashable, Sendable {
    private let name: String

    public static let ignore = AccessibilityChildBehavior(name: "ignore")
    public static let combine = AccessibilityChildBehavior(name: "combine")
    public static let contain = AccessibilityChildBehavior(name: "contain")
}

public enum AccessibilityNotification {
    public struct Announcement {
        private let text: String

        public init(_ announcement: String) {
            text = announcement
        }

        /// Posts the announcement to the browser tab whose action or task is running.
        @MainActor public func post() {
            Renderer.current.get()?.onRequest(.announce(text))
        }
    }
}

extension View {
    public func accessibilityLabel<S: StringProtocol>(_ label: S) -> some View {
        withAccessibility { $0.label = String(label) }
    }

    public func accessibilityLabel(_ label: Text) -> some View { accessibilityLabel(label.string) }

    public func accessibilityValue<S: StringProtocol>(_ value: S) -> some View {
        withAccessibility { $0.value = String(value) }
    }

    public func accessibilityHint<S: StringProtocol>(_ hint: S) -> some View {
        withAccessibility { $0.hint = String(hint) }
    }

    public func accessibilityAddTraits(_ traits: AccessibilityTraits) -> some View {
        withAccessibility { $0.traits = [$0.traits, traits] }
    }

    public func accessibilityHeading(_ level: AccessibilityHeadingLevel) -> some View {
        withAccessibility { $0.headingLevel = level.number }
    }

    public func accessibilityElement(children: AccessibilityChildBehavior = .ignore) -> some View {
        mapElements { element, _ in
            // A single control keeps its own semantics. Other content becomes one element that includes its
            // decorations.
            if !element.semanticElement.isControl || children == .contain {
                let group = element.isControl ? element.wrapped() : element
                group.decorated = nil
                group.updateAccessibility { $0.children = children }
                return group
            }
            return element
        }
    }

    public func accessibilityHidden(_ hidden: Bool) -> some View {
        editElements { $0.updateAccessibility { $0.isHidden = hidden } }
    }

    private func withAccessibility(_ change: @escaping (inout AccessibilityDescription) -> Void) -> _Primitive {
        editElements { $0.semanticElement.updateAccessibility(change) }
    }
}
