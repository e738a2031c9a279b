import OffUI

/// Spacing and size constants. `Palette` defines the colours.
enum Theme {
    enum Space {
        static let extraSmall: CGFloat = 4
        static let small: CGFloat = 8
        static let medium: CGFloat = 12
        static let regular: CGFloat = 16
        static let large: CGFloat = 20
        static let section: CGFloat = 28
    }

    enum Width {
        /// The width of a single-column page, for forms and articles.
        static let narrow: CGFloat = 680
        /// The width of a multi-column page.
        static let wide: CGFloat = 1080
        /// The minimum width of a card in a multi-column layout.
        static let column: CGFloat = 360
    }

    /// The minimum width and height of a tap target, in points.
    static let minimumTapSize: CGFloat = 44
    static let cardShape = RoundedRectangle(cornerRadius: 22)
    static let controlShape = RoundedRectangle(cornerRadius: 14)
}

extension Font {
    static let screenTitle = Font.system(.largeTitle, design: .serif, weight: .semibold)
    static let headlineTitle = Font.system(.title, design: .serif, weight: .semibold)
    static let cardTitle = Font.system(.title3, design: .serif, weight: .semibold)
    /// The font of a single large number.
    static let figure = Font.system(size: 56, weight: .semibold, design: .serif)
    /// The font of text that the user wrote.
    static let quotation = Font.system(.title2, design: .serif).italic()
    static let control = Font.system(.body, weight: .semibold)
    static let label = Font.system(.subheadline, weight: .semibold)
}

extension View {
    /// Applies the text and accent colours, which presented screens inherit, and the browser window's colours.
    func themed() -> some View {
        foregroundStyle(.primaryText).tint(ThemeColor.accent).themedBars().presentationBackground(.pageBackground)
    }

    /// Sets the bar backgrounds. On an iPhone it affects the enclosing navigation stack and tab view.
    func themedBars() -> some View {
        toolbarBackground(.pageBackground, for: .navigationBar).toolbarBackground(.card, for: .tabBar)
    }

    /// Plays `feedback` on an iPhone whenever `condition` becomes true.
    func haptic(_ feedback: SensoryFeedback, when condition: Bool) -> some View {
        sensoryFeedback(feedback, trigger: condition) { _, isTrue in isTrue }
    }

    /// Marks this view as a heading of `level` for screen reader navigation.
    func heading(_ level: AccessibilityHeadingLevel) -> some View {
        accessibilityAddTraits(.isHeader).accessibilityHeading(level)
    }

    /// Styles secondary text with `font` and the `secondaryText` colour.
    func secondaryStyle(_ font: Font = .subheadline) -> some View { self.font(font).foregroundStyle(.secondaryText) }

    /// Expands to the full width, with leading alignment.
    func fullWidth() -> some View { frame(maxWidth: .infinity, alignment: .leading) }

    func filled(_ color: ThemeColor, in shape: some Shape = Theme.controlShape) -> some View {
        background { shape.fill(color) }
    }
}
