import OffUI

extension View {
    /// Pins the screen's main action to the bottom edge, below `error` if it is not `nil`.
    func actionBar(error: (any Error)? = nil, @ViewBuilder content: () -> some View) -> some View {
        safeAreaInset(edge: .bottom, spacing: 0) {
            VStack(spacing: Theme.Space.small) {
                if let error { ErrorNotice(error) }
                content()
            }
            .haptic(.error, when: error != nil)
            .frame(maxWidth: Theme.Width.narrow)
            .padding(.horizontal, Theme.Space.regular)
            .padding(.vertical, Theme.Space.medium)
            .frame(maxWidth: .infinity)
            .background {
                Rectangle().fill(.card).shadow(color: Color.black.opacity(0.08), radius: 8).ignoresSafeArea()
            }
        }
    }
}
