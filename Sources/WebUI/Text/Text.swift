/// Displays a string verbatim, without interpreting Markdown or HTML.
public struct Text: Sendable {
    public enum Case: Sendable {
        case uppercase, lowercase
    }

    private struct Run: Sendable {
        let string: String
        var link: URL?
        var style: AnyShapeStyle?
        var isUnderlined = false
        /// The modifiers, outermost first, so that the innermost takes precedence.
        var changes: [@Sendable (inout TextAppearance) -> Void] = []
    }

    private var runs: [Run]

    public init<S: StringProtocol>(_ content: S) {
        runs = [Run(string: String(content))]
    }

    public init(verbatim content: String) {
        self.init(content)
    }

    /// Only the `link` attribute of `attributedContent` is rendered.
    @_disfavoredOverload
    public init(_ attributedContent: AttributedString) {
        runs = attributedContent.runs.map { Run(string: String(attributedContent[$0.range].characters), link: $0.link) }
    }

    var string: String { runs.map(\.string).joined() }

    public static func + (lhs: Text, rhs: Text) -> Text {
        var text = lhs
        text.runs += rhs.runs
        return text
    }

    public func font(_ font: Font?) -> Text { withAppearance { $0.font = font } }

    public func fontWeight(_ weight: Font.Weight?) -> Text { withAppearance { $0.weight = weight } }

    public func bold() -> Text { fontWeight(.bold) }

    public func italic() -> Text { withAppearance { $0.isItalic = true } }

    public func monospacedDigit() -> Text { withAppearance { $0.hasMonospacedDigits = true } }

    public func tracking(_ tracking: CGFloat) -> Text { withAppearance { $0.tracking = tracking } }

    public func underline(_ isActive: Bool = true) -> Text { modifyingRuns { $0.isUnderlined = isActive } }

    public func foregroundStyle<S: ShapeStyle>(_ style: S) -> Text {
        modifyingRuns { $0.style = $0.style ?? AnyShapeStyle(style) }
    }

    private func withAppearance(_ change: @escaping @Sendable (inout TextAppearance) -> Void) -> Text {
        modifyingRuns { $0.changes.insert(change, at: 0) }
    }

    private func modifyingRuns(_ change: (inout Run) -> Void) -> Text {
        var text = self
        for index in runs.indices { change(&text.runs[index]) }
        return text
    }
}

extension Text: View {
    /// A longer word, such as a URL, may wrap at any character so that it cannot widen its row.
    private static let maximumUnbrokenWordLength = 20

    public var body: some View {
        _Primitive { context in
            let spans = runs.map { element(for: $0, in: context.environment) }
            let isSingle = spans.count == 1 && !spans[0].isControl
            let paragraph = isSingle ? spans[0] : Element("span", "", spans)
            if !isSingle {
                paragraph.style("font-size", context.environment.text.font.map { ($0.size / 16).css + "rem" })
            }
            context.environment.text.applyParagraph(to: paragraph)
            return [paragraph]
        }
    }

    @MainActor
    private func element(for run: Run, in environment: EnvironmentValues) -> Element {
        let span = Element("span", text: run.string)
        var appearance = environment.text
        for change in run.changes { change(&appearance) }
        appearance.applyFont(to: span)
        if let style = run.style { span.style("color", ResolvedPaint(style, in: environment).color) }
        if run.isUnderlined { span.style("text-decoration", "underline") }
        if let link = run.link { span.link(to: link) }
        var wordLength = 0
        for byte in run.string.utf8 where wordLength <= Self.maximumUnbrokenWordLength {
            wordLength = byte == UInt8(ascii: " ") ? 0 : wordLength + 1
        }
        return wordLength > Self.maximumUnbrokenWordLength ? span.style("overflow-wrap", "anywhere") : span
    }
}
