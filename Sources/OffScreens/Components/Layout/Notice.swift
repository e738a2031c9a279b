import OffUI

/// A short message with the icon and colours of its `kind`.
struct Notice: View {
    enum Kind {
        case information, success, caution, error
    }

    private let text: String
    private let kind: Kind

    init(_ text: String, kind: Kind = .information) {
        self.text = text
        self.kind = kind
    }

    var body: some View {
        HStack(alignment: .firstTextBaseline, spacing: Theme.Space.small) {
            style.icon.image
            Text(text).fullWidth()
        }
        .font(.subheadline)
        .foregroundStyle(style.foreground)
        .padding(Theme.Space.medium)
        .filled(style.fill)
    }

    private var style: (icon: Icon, foreground: ThemeColor, fill: ThemeColor) {
        switch kind {
        case .information: (.info, .secondaryText, .insetFill)
        case .success: (.check, .accent, .accentFill)
        case .caution: (.clock, .caution, .cautionFill)
        case .error: (.warning, .danger, .dangerFill)
        }
    }
}

/// Displays an error inline and announces it to screen readers.
struct ErrorNotice: View {
    private let message: String

    init(_ error: any Error) { message = error.localizedDescription }

    var body: some View { Notice(message, kind: .error).announcing(message) }
}

extension View {
    /// Announces `message` to screen readers when this view appears and whenever `message` changes.
    func announcing(_ message: String) -> some View {
        onChange(of: message, initial: true) { AccessibilityNotification.Announcement(message).post() }
    }
}
