import OffUI

/// Displays a command, address or token as selectable monospaced text.
struct CopyableText: View {
    private let text: String

    init(_ text: String) { self.text = text }

    var body: some View {
        Text(text)
            .font(.system(.subheadline, design: .monospaced))
            .textSelection(.enabled)
            .multilineTextAlignment(.center)
            .frame(maxWidth: .infinity)
            .padding(Theme.Space.medium)
            .filled(.insetFill)
    }
}
