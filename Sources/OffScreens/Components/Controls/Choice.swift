import OffUI

/// A button for one of several short options. It has the accent fill if `isSelected` is true.
struct Choice<Content: View>: View {
    private let isSelected: Bool
    private let action: @MainActor () -> Void
    private let content: Content

    init(isSelected: Bool, action: @escaping @MainActor () -> Void, @ViewBuilder content: () -> Content) {
        self.isSelected = isSelected
        self.action = action
        self.content = content()
    }

    var body: some View {
        Button(action: action) {
            content
                .font(.label)
                .multilineTextAlignment(.center)
                .foregroundStyle(isSelected ? .onAccent : .primaryText)
                .frame(maxWidth: .infinity, minHeight: Theme.minimumTapSize)
                .filled(isSelected ? .accent : .insetFill)
        }
        .buttonStyle(.plain)
        .accessibilityAddTraits(isSelected ? .isSelected : [])
        .haptic(.selection, when: isSelected)
    }
}

extension Choice where Content == Text {
    init(_ title: String, isSelected: Bool, action: @escaping @MainActor () -> Void) {
        self.init(isSelected: isSelected, action: action) { Text(title) }
    }
}

/// A selectable row for an option with a title and a line of detail.
struct OptionRow: View {
    let title: String
    let detail: String
    let icon: Icon
    let isSelected: Bool
    let action: @MainActor () -> Void

    var body: some View {
        Button(action: action) {
            HStack(spacing: Theme.Space.medium) {
                IconBadge(icon)
                TitleAndDetail(title, detail: detail)
                (isSelected ? Icon.checked : .circle).image.font(.title3).foregroundStyle(
                    isSelected ? .accent : .outline)
            }
            .padding(Theme.Space.medium)
            .filled(.card)
            .overlay { Theme.controlShape.strokeBorder(isSelected ? .accent : .line, lineWidth: isSelected ? 2 : 1) }
        }
        .buttonStyle(.plain)
        .accessibilityAddTraits(isSelected ? .isSelected : [])
        .haptic(.selection, when: isSelected)
    }
}

extension Optional where Wrapped: Equatable {
    /// Sets this optional to `value`, or to `nil` if it already equals `value`.
    mutating func toggle(_ value: Wrapped) { self = self == value ? nil : value }
}
