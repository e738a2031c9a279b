import OffUI

/// A scrolling screen with a large title.
struct Page<Content: View>: View {
    private let title: String
    private let name: String
    private let eyebrow: String?
    private let subtitle: String?
    private let width: CGFloat
    private let content: Content
    private let margins = EdgeInsets(
        top: Theme.Space.large, leading: Theme.Space.regular, bottom: Theme.Space.section, trailing: Theme.Space.regular
    )

    /// - Parameter name: The navigation title for the back button and the window. Defaults to `title`.
    init(
        _ title: String, name: String? = nil, eyebrow: String? = nil, subtitle: String? = nil,
        width: CGFloat = Theme.Width.narrow,
        @ViewBuilder content: () -> Content
    ) {
        self.title = title
        self.name = name ?? title
        self.eyebrow = eyebrow
        self.subtitle = subtitle
        self.width = width
        self.content = content()
    }

    var body: some View {
        ScrollView {
            VStack(alignment: .leading, spacing: Theme.Space.regular) {
                header
                content
            }
            .frame(maxWidth: width, alignment: .leading)
            .padding(margins)
            .frame(maxWidth: .infinity)
        }
        .background { Rectangle().fill(.pageBackground).ignoresSafeArea() }
        .navigationTitle(name)
        .navigationBarTitleDisplayMode(.inline)
        .toolbar(removing: .title)
        .themedBars()
    }

    private var header: some View {
        VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
            if let eyebrow { Eyebrow(eyebrow).foregroundStyle(.secondaryText) }
            Text(title).font(.screenTitle).heading(.h1)
            if let subtitle { Text(subtitle).secondaryStyle(.body) }
        }
        .padding(Theme.Space.extraSmall)
    }
}

/// A short uppercase caption above a title.
struct Eyebrow: View {
    private let text: String

    init(_ text: String) { self.text = text }

    var body: some View {
        Text(text).font(.system(.caption, weight: .semibold)).tracking(1.1).textCase(.uppercase)
    }
}
