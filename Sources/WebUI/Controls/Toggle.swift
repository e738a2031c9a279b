public struct Toggle<Label: View>: View {
    private let isOn: Binding<Bool>
    private let label: Label

    public init(isOn: Binding<Bool>, @ViewBuilder label: () -> Label) {
        self.isOn = isOn
        self.label = label()
    }

    public var body: some View {
        _Primitive { context in
            let input = Element("input", "switch")
                .with(["type": "checkbox", "role": "switch", "checked": isOn.wrappedValue ? "" : nil])
            context.registerControl(input) { isOn.wrappedValue = $0 == "true" }
            return [context.labeled(input, with: label)]
        }
    }
}

extension Toggle where Label == Text {
    public init<S: StringProtocol>(_ title: S, isOn: Binding<Bool>) {
        self.init(isOn: isOn) { Text(title) }
    }
}
