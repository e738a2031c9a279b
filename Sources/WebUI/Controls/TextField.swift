public struct TextField<Label: View>: View {
    private let field: TextInput

    public var body: some View { field }
}

extension TextField where Label == Text {
    public init<S: StringProtocol>(_ title: S, text: Binding<String>, prompt: Text? = nil) {
        self.init(title, text: text, prompt: prompt, axis: .horizontal)
    }

    public init<S: StringProtocol>(_ title: S, text: Binding<String>, prompt: Text? = nil, axis: Axis) {
        field = TextInput(
            kind: axis == .vertical ? .multiline : .singleLine, title: String(title), text: text, prompt: prompt)
    }
}

public struct SecureField<Label: View>: View {
    private let field: TextInput

    public var body: some View { field }
}

extension SecureField where Label == Text {
    public init<S: StringProtocol>(_ title: S, text: Binding<String>, prompt: Text? = nil) {
        field = TextInput(kind: .secret, title: String(title), text: text, prompt: prompt)
    }
}

private struct TextInput: View {
    enum Kind {
        case singleLine, multiline, secret
    }

    let kind: Kind
    let title: String
    let text: Binding<String>
    let prompt: Text?

    var body: some View {
        _Primitive { context in
            let options = context.environment.controls
            let input = makeInput(context.environment.text).expanding(height: false).with([
                "placeholder": prompt?.string ?? title, "autocomplete": "off",
                "spellcheck": options.correctsSpelling ? nil : "false",
                "autocorrect": options.correctsSpelling ? nil : "off",
                "autocapitalize": options.capitalization?.html, "inputmode": options.keyboard.html,
                "data-private": options.isPrivate ? "" : nil,
            ])
            input.classes = options.isPlainField ? "field bare" : "field"
            context.registerControl(input) { text.wrappedValue = $0 }
            if let onSubmit = options.onSubmit, kind != .multiline, context.environment.isEnabled {
                input["data-submit"] = context.child(1).token { _ in onSubmit() }
            }
            return [context.named(input, after: Text(title))]
        }
    }

    private func makeInput(_ appearance: TextAppearance) -> Element {
        switch kind {
        case .singleLine:
            Element("input").with(["type": "text", "value": text.wrappedValue])
        case .multiline:
            // The HTML parser strips a leading newline in a `textarea`, so an extra one is prepended.
            Element("textarea", text: "\n" + text.wrappedValue)
                .with(["rows": String(appearance.minimumLines ?? 1)])
                .style("--rows", String(appearance.minimumLines ?? 1))
                .style("--most-rows", appearance.maximumLines.map(String.init))
        case .secret:
            // The page receives only whether the value is empty, so that it can clear the field.
            Element("input").with(["type": "password", "value": text.wrappedValue.isEmpty ? "" : nil])
        }
    }
}

public protocol TextFieldStyle {}

public struct PlainTextFieldStyle: TextFieldStyle {}

public struct RoundedBorderTextFieldStyle: TextFieldStyle {}

extension TextFieldStyle where Self == PlainTextFieldStyle {
    public static var plain: PlainTextFieldStyle { PlainTextFieldStyle() }
}

extension TextFieldStyle where Self == RoundedBorderTextFieldStyle {
    public static var roundedBorder: RoundedBorderTextFieldStyle { RoundedBorderTextFieldStyle() }
}

public struct TextInputAutocapitalization: Sendable {
    fileprivate let html: String

    public static let never = TextInputAutocapitalization(html: "none")
    public static let characters = TextInputAutocapitalization(html: "characters")
}

public enum UIKeyboardType: Sendable {
    // swift-format-ignore: AlwaysUseLowerCamelCase
    case `default`, numberPad, URL

    fileprivate var html: String? {
        switch self {
        case .default: nil
        case .numberPad: "numeric"
        case .URL: "url"
        }
    }
}

extension View {
    public func onSubmit(_ action: @escaping @MainActor () -> Void) -> some View {
        editEnvironment { environment in
            let outerAction = environment.controls.onSubmit
            environment.controls.onSubmit = {
                action()
                outerAction?()
            }
        }
    }

    public func textFieldStyle<S: TextFieldStyle>(_ style: S) -> some View {
        editEnvironment { $0.controls.isPlainField = S.self == PlainTextFieldStyle.self }
    }

    public func autocorrectionDisabled(_ disable: Bool = true) -> some View {
        editEnvironment { $0.controls.correctsSpelling = !disable }
    }

    /// Prevents the browser from saving the field's text as a draft.
    public func privacySensitive(_ sensitive: Bool = true) -> some View {
        editEnvironment { $0.controls.isPrivate = sensitive }
    }

    public func textInputAutocapitalization(_ autocapitalization: TextInputAutocapitalization?) -> some View {
        editEnvironment { $0.controls.capitalization = autocapitalization }
    }

    public func keyboardType(_ type: UIKeyboardType) -> some View {
        editEnvironment { $0.controls.keyboard = type }
    }
}
