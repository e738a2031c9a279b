/// The accumulated accessibility modifiers of an element. They are converted to ARIA when the element is written,
/// because the role depends on their combination.
struct AccessibilityDescription {
    var label: String?
    var value: String?
    var hint: String?
    var traits: AccessibilityTraits = []
    var headingLevel: Int?
    var children: AccessibilityChildBehavior?
    var isHidden = false

    var heading: Int? { headingLevel ?? (traits.contains(.isHeader) ? 2 : nil) }

    @MainActor
    func apply(to element: Element) {
        guard !isHidden else {
            element["aria-hidden"] = "true"
            return
        }
        if let hint, !hint.isEmpty { element["aria-description"] = hint }
        if traits.contains(.isSelected) { element[element.tag == "button" ? "aria-pressed" : "aria-current"] = "true" }
        if element.isControl || element["role"] == "progressbar" {
            applyToControl(element)
        } else if let heading {
            applyHeading(heading, to: element)
        } else {
            applyToContent(element)
        }
    }

    @MainActor
    private func applyToControl(_ element: Element) {
        if let label { element["aria-label"] = label }
        guard let value, !value.isEmpty else { return }
        if element["type"] == "range" || element["role"] == "progressbar" {
            element["aria-valuetext"] = value
        } else {
            element["aria-description"] = [value, hint].compactMap(\.self).joined(separator: ". ")
        }
    }

    @MainActor
    private func applyHeading(_ level: Int, to element: Element) {
        element.tag = "h\(level)"
        element["aria-label"] = label
    }

    @MainActor
    private func applyToContent(_ element: Element) {
        guard label != nil || value != nil else {
            if children == .contain { element["role"] = "group" }
            return
        }
        let name = [label ?? element.accessibleName, value ?? ""].filter { !$0.isEmpty }.joined(separator: ", ")
        guard !name.isEmpty else { return }
        // ARIA allows a name only on certain roles. Screen readers skip the children of `img` and read those of
        // `group`.
        let isGroup = element.first(where: \.isControl) != nil || (children == .contain && !traits.contains(.isImage))
        element.with(["role": isGroup ? "group" : "img", "aria-label": name])
    }
}

extension Element {
    func updateAccessibility(_ change: (inout AccessibilityDescription) -> Void) {
        var description = accessibility ?? AccessibilityDescription()
        change(&description)
        accessibility = description
    }

    var mainHeading: Element? { first { $0.accessibility?.heading == 1 } }
}
