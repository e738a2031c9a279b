import OffUI

/// A placeholder that explains what will appear and how to add it.
struct EmptyState: View {
    private let title: String
    private let message: String
    private let icon: Icon

    init(_ title: String, message: String, icon: Icon) {
        self.title = title
        self.message = message
        self.icon = icon
    }

    var body: some View {
        VStack(spacing: Theme.Space.small) {
            IconBadge(icon, size: 52)
            Text(title).font(.control)
            Text(message).secondaryStyle().frame(maxWidth: 380)
        }
        .multilineTextAlignment(.center)
        .frame(maxWidth: .infinity)
        .padding(.vertical, Theme.Space.medium)
    }
}

/// An icon on a tinted circle.
struct IconBadge: View {
    private let icon: Icon
    @ScaledMetric private var size: CGFloat

    init(_ icon: Icon, size: CGFloat = 40) {
        self.icon = icon
        _size = ScaledMetric(wrappedValue: size, relativeTo: .largeTitle)
    }

    var body: some View {
        icon.image
            .font(.system(size: size * 0.42))
            .foregroundStyle(.accent)
            .frame(width: size, height: size)
            .filled(.accentFill, in: Circle())
    }
}
