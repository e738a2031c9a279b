import OffUI

/// A row that pushes `destination`. Use it inside a `RowGroup`.
struct NavigationRow<Destination: View>: View {
    private let label: RowLabel
    private let destination: () -> Destination

    init(_ title: String, detail: String? = nil, icon: Icon, @ViewBuilder destination: @escaping () -> Destination) {
        label = RowLabel(title, detail: detail, icon: icon)
        self.destination = destination
    }

    var body: some View {
        NavigationLink(destination: destination) { label.inRowGroup() }.buttonStyle(.plain)
    }
}

/// A row label with an icon, a title, optional detail text and a disclosure chevron.
struct RowLabel: View {
    private let title: String
    private let detail: String?
    private let icon: Icon

    init(_ title: String, detail: String? = nil, icon: Icon) {
        self.title = title
        self.detail = detail
        self.icon = icon
    }

    var body: some View {
        HStack(spacing: Theme.Space.medium) {
            IconBadge(icon)
            TitleAndDetail(title, detail: detail)
            Icon.next.image.secondaryStyle(.footnote)
        }
    }

    /// Adds the row padding and includes it in the tap area.
    func inRowGroup() -> some View {
        padding(.horizontal, Theme.Space.regular).padding(.vertical, Theme.Space.medium).contentShape(Rectangle())
    }
}

struct TitleAndDetail: View {
    private let title: String
    private let detail: String?

    init(_ title: String, detail: String?) {
        self.title = title
        self.detail = detail
    }

    var body: some View {
        VStack(alignment: .leading, spacing: 2) {
            Text(title).font(.control)
            if let detail { Text(detail).secondaryStyle() }
        }
        .multilineTextAlignment(.leading)
        .fullWidth()
    }
}

/// Groups rows on one card, under an optional heading.
struct RowGroup<Content: View>: View {
    private let title: String?
    private let content: Content

    init(_ title: String? = nil, @ViewBuilder content: () -> Content) {
        self.title = title
        self.content = content()
    }

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            if let title {
                Eyebrow(title).foregroundStyle(.secondaryText).heading(.h2).padding(.horizontal, Theme.Space.extraSmall)
            }
            VStack(spacing: 0) { content }.padding(.vertical, Theme.Space.extraSmall).cardSurface()
        }
    }
}
