import OffUI

/// Use `primary` once per screen, `secondary` next to it, `compact` inside a card and `quiet` elsewhere.
struct OffButtonStyle: ButtonStyle {
    fileprivate enum Prominence {
        case primary, secondary, compact, quiet
    }

    @Environment(\.isEnabled) private var isEnabled
    private let prominence: Prominence

    fileprivate init(_ prominence: Prominence) { self.prominence = prominence }

    func makeBody(configuration: Configuration) -> some View {
        let isDestructive = configuration.role == .destructive
        let tintColor: ThemeColor = isDestructive ? .danger : .accent
        let fillColor: ThemeColor = isDestructive ? .dangerFill : .accentFill
        let isWide = prominence == .primary || prominence == .secondary
        configuration.label
            .font(isWide ? .control : .label)
            .multilineTextAlignment(.center)
            .foregroundStyle(prominence == .primary ? .onAccent : tintColor)
            .padding(.horizontal, prominence == .quiet ? Theme.Space.small : Theme.Space.regular)
            .frame(
                minWidth: Theme.minimumTapSize, maxWidth: isWide ? .infinity : nil,
                minHeight: isWide ? 52 : Theme.minimumTapSize
            )
            .background { if prominence != .quiet { Capsule().fill(prominence == .primary ? tintColor : fillColor) } }
            .contentShape(Capsule())
            .opacity(!isEnabled ? 0.5 : configuration.isPressed ? 0.8 : 1)
    }
}

extension ButtonStyle where Self == OffButtonStyle {
    static var primary: OffButtonStyle { OffButtonStyle(.primary) }
    static var secondary: OffButtonStyle { OffButtonStyle(.secondary) }
    static var compact: OffButtonStyle { OffButtonStyle(.compact) }
    static var quiet: OffButtonStyle { OffButtonStyle(.quiet) }
}

/// A button that shows only an icon.
struct IconButton: View {
    private let label: String
    private let icon: Icon
    private let action: @MainActor () -> Void

    init(_ label: String, icon: Icon, action: @escaping @MainActor () -> Void) {
        self.label = label
        self.icon = icon
        self.action = action
    }

    var body: some View {
        Button(action: action) { icon.image }.buttonStyle(.quiet).accessibilityLabel(label)
    }
}
