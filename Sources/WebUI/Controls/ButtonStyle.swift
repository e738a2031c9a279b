@MainActor
public protocol ButtonStyle {
    associatedtype Body: View
    typealias Configuration = ButtonStyleConfiguration

    @ViewBuilder func makeBody(configuration: Configuration) -> Body
}

public struct ButtonStyleConfiguration {
    public struct Label: View {
        let content: _Primitive

        public var body: some View { content }
    }

    public let role: ButtonRole?
    public let label: Label
    /// Always `false`. A press ends before it could reach the server, so the style sheet renders the pressed state.
    public let isPressed = false
}

public protocol PrimitiveButtonStyle {}

public struct PlainButtonStyle: PrimitiveButtonStyle {}

extension PrimitiveButtonStyle where Self == PlainButtonStyle {
    public static var plain: PlainButtonStyle { PlainButtonStyle() }
}

/// The button style that is stored in the environment.
final class ButtonAppearance: Sendable {
    typealias Render = @MainActor (ButtonStyleConfiguration, Context) -> [Element]

    let classes: String
    let render: Render

    init(classes: String, render: @escaping Render = { $1.render($0.label) }) {
        self.classes = classes
        self.render = render
    }

    static let tinted = ButtonAppearance(classes: "tinted")
    static let plain = ButtonAppearance(classes: "plain")
}

extension View {
    public func buttonStyle<S: ButtonStyle>(_ style: S) -> some View {
        let appearance = ButtonAppearance(classes: "") { configuration, context in
            // The style retains its environment, so the environment must drop the style to avoid a retain cycle.
            var parentContext = context
            parentContext.environment.buttonAppearance = nil
            parentContext.bindProperties(of: style)
            return context.child(0).render(style.makeBody(configuration: configuration))
        }
        return editEnvironment { $0.buttonAppearance = appearance }
    }

    public func buttonStyle<S: PrimitiveButtonStyle>(_ style: S) -> some View {
        editEnvironment { $0.buttonAppearance = .plain }
    }

    /// A no-op, because a browser already hit-tests the whole box of a button.
    public func contentShape<S: Shape>(_ shape: S) -> some View { self }

    public func disabled(_ disabled: Bool) -> some View {
        editEnvironment { $0.isEnabled = $0.isEnabled && !disabled }
    }
}
