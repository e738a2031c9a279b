public struct Picker<Label: View, SelectionValue: Hashable, Content: View>: View {
    private struct Option {
        /// Identifies the option. Unlike its index, it is stable when other options are inserted or removed.
        let id: String
        let value: SelectionValue
        let title: String
    }

    private let selection: Binding<SelectionValue>
    private let content: Content
    private let label: Label

    public init(
        selection: Binding<SelectionValue>, @ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label
    ) {
        self.selection = selection
        self.content = content()
        self.label = label()
    }

    public var body: some View {
        _Primitive { context in
            let options = context.child(1).render(content).compactMap { element -> Option? in
                guard let tag = element.selectionTag, let value = tag as? SelectionValue else { return nil }
                return Option(id: String(element.key ?? 0), value: value, title: element.accessibleName)
            }
            let isSegmented = context.environment.controls.isSegmented
            let control = isSegmented ? segments(options, group: context.node.id) : menu(options)
            context.registerControl(control) { id in
                if let option = options.first(where: { $0.id == id }) { selection.wrappedValue = option.value }
            }
            return [context.named(control, after: label)]
        }
    }

    private func menu(_ options: [Option]) -> Element {
        let items = options.map { Element("option", text: $0.title).with(["value": $0.id]) }
        let selected = options.firstIndex { $0.value == selection.wrappedValue }
        if let selected { items[selected]["selected"] = "" }
        return Element("select", "field", items).with(["data-value": selected.map { options[$0].id } ?? ""])
    }

    private func segments(_ options: [Option], group: Int) -> Element {
        let segments = options.map { option in
            let input = Element("input").with([
                "type": "radio", "name": "r\(group)", "value": option.id,
                "checked": option.value == selection.wrappedValue ? "" : nil,
            ])
            return Element("label", "", [input, Element("span", text: option.title)])
        }
        return Element("fieldset", "segments", segments).with(["role": "radiogroup"]).expanding(height: false)
    }
}

extension Picker where Label == Text {
    public init<S: StringProtocol>(_ title: S, selection: Binding<SelectionValue>, @ViewBuilder content: () -> Content)
    {
        self.init(selection: selection, content: content) { Text(title) }
    }
}

public protocol PickerStyle {}

public struct MenuPickerStyle: PickerStyle {}

public struct SegmentedPickerStyle: PickerStyle {}

extension PickerStyle where Self == MenuPickerStyle {
    public static var menu: MenuPickerStyle { MenuPickerStyle() }
}

extension PickerStyle where Self == SegmentedPickerStyle {
    public static var segmented: SegmentedPickerStyle { SegmentedPickerStyle() }
}

extension View {
    public func pickerStyle<S: PickerStyle>(_ style: S) -> some View {
        editEnvironment { $0.controls.isSegmented = S.self == SegmentedPickerStyle.self }
    }

    public func tag<V: Hashable>(_ tag: V) -> some View {
        editElements { $0.selectionTag = .some(tag) }
    }
}
