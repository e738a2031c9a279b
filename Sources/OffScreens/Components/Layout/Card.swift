import OffUI

/// A rounded container with an optional title and subtitle.
struct Card<Content: View>: View {
    private let title: String?
    private let subtitle: String?
    private let color: ThemeColor
    private let content: Content

    init(
        _ title: String? = nil, subtitle: String? = nil, color: ThemeColor = .card, @ViewBuilder content: () -> Content
    ) {
        self.title = title
        self.subtitle = subtitle
        self.color = color
        self.content = content()
    }

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.regular) {
            if let title {
                VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
                    Text(title).font(.cardTitle).heading(.h2)
                    if let subtitle { Text(subtitle).secondaryStyle() }
                }
            }
            content
        }
        .fullWidth()
        .padding(Theme.Space.large)
        .cardSurface(color)
    }
}

extension View {
    func cardSurface(_ color: ThemeColor = .card) -> some View {
        background { Theme.cardShape.fill(color).shadow(color: Color.black.opacity(0.05), radius: 6, y: 2) }
    }

    /// Runs `action` when the card is tapped. The button is an overlay, so screen readers still find the card's
    /// headings.
    func cardAction(_ label: String, action: @escaping @MainActor () -> Void) -> some View {
        overlay {
            Button(action: action) { Theme.cardShape.fill(.clear).contentShape(Theme.cardShape) }
                .buttonStyle(.plain)
                .accessibilityLabel(label)
        }
    }
}

/// An adaptive grid whose columns are at least `minimum` points wide.
struct Columns<Content: View>: View {
    @ScaledMetric private var minimum: CGFloat
    private let spacing: CGFloat
    private let content: Content

    init(
        minimum: CGFloat = Theme.Width.column, spacing: CGFloat = Theme.Space.regular,
        @ViewBuilder content: () -> Content
    ) {
        _minimum = ScaledMetric(wrappedValue: minimum, relativeTo: .body)
        self.spacing = spacing
        self.content = content()
    }

    var body: some View {
        LazyVGrid(columns: [GridItem(.adaptive(minimum: minimum), spacing: spacing, alignment: .top)], spacing: spacing)
        {
            content
        }
    }
}
