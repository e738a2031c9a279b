public struct Font: Hashable, Sendable {
    public enum TextStyle: Sendable, CaseIterable {
        case largeTitle, title, title2, title3, headline, subheadline, body, callout, footnote, caption, caption2

        /// The size in points on an iPhone at the default text size.
        fileprivate var pointSize: CGFloat {
            switch self {
            case .largeTitle: 34
            case .title: 28
            case .title2: 22
            case .title3: 20
            case .headline, .body: 17
            case .callout: 16
            case .subheadline: 15
            case .footnote: 13
            case .caption: 12
            case .caption2: 11
            }
        }
    }

    public enum Design: Sendable {
        case `default`, serif, rounded, monospaced
    }

    public struct Weight: Hashable, Sendable {
        let value: Int

        public static let light = Weight(value: 300)
        public static let regular = Weight(value: 400)
        public static let medium = Weight(value: 500)
        public static let semibold = Weight(value: 600)
        public static let bold = Weight(value: 700)
    }

    let size: CGFloat
    var explicitWeight: Weight?
    var design: Design?
    var isItalic = false
    var hasMonospacedDigits = false

    public static let largeTitle = system(.largeTitle)
    public static let title = system(.title)
    public static let title2 = system(.title2)
    public static let title3 = system(.title3)
    public static let headline = system(.headline)
    public static let subheadline = system(.subheadline)
    public static let body = system(.body)
    public static let callout = system(.callout)
    public static let footnote = system(.footnote)
    public static let caption = system(.caption)
    public static let caption2 = system(.caption2)

    public static func system(_ style: TextStyle, design: Design? = nil, weight: Weight? = nil) -> Font {
        system(size: style.pointSize, weight: weight ?? (style == .headline ? .semibold : nil), design: design)
    }

    public static func system(size: CGFloat, weight: Weight? = nil, design: Design? = nil) -> Font {
        Font(size: size, explicitWeight: weight, design: design)
    }

    public func weight(_ weight: Weight) -> Font { modified { $0.explicitWeight = weight } }

    public func bold() -> Font { weight(.bold) }

    public func italic() -> Font { modified { $0.isItalic = true } }

    public func monospacedDigit() -> Font { modified { $0.hasMonospacedDigits = true } }

    private func modified(_ change: (inout Font) -> Void) -> Font {
        var font = self
        change(&font)
        return font
    }
}
