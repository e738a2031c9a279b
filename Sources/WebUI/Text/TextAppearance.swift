public enum TextAlignment: Sendable {
    case leading, center, trailing
}

/// The text style in the environment. It is written on each leaf element, because CSS inheritance cannot let an outer
/// `fontWeight` override an inner `font`.
struct TextAppearance: Sendable {
    var font: Font?
    var weight: Font.Weight?
    var isItalic = false
    var hasMonospacedDigits = false
    var tracking: CGFloat?
    var textCase: Text.Case?
    var lineSpacing: CGFloat?
    var minimumLines: Int?
    var maximumLines: Int?
    var alignment = TextAlignment.leading

    @MainActor
    func applyFont(to element: Element) {
        if let font {
            // The size is in `rem`, so that text scales with the browser's font size setting.
            element.style("font-size", (font.size / 16).css + "rem")
            if font.size >= 22 { element.style("line-height", "1.18") }
            if let design = font.design, let family = design.cssFontFamily { element.style("font-family", family) }
        }
        if let weight = weight ?? font?.explicitWeight { element.style("font-weight", String(weight.value)) }
        if isItalic || font?.isItalic == true { element.style("font-style", "italic") }
        if hasMonospacedDigits || font?.hasMonospacedDigits == true {
            element.style("font-variant-numeric", "tabular-nums")
        }
        if let tracking { element.style("letter-spacing", tracking.px) }
    }

    @MainActor
    func applyParagraph(to element: Element) {
        if let textCase { element.style("text-transform", textCase == .uppercase ? "uppercase" : "lowercase") }
        if let lineSpacing { element.style("line-height", "calc(1.25em + \(lineSpacing.px))") }
        if alignment != .leading { element.style("text-align", alignment == .center ? "center" : "end") }
        if let minimumLines { element.style("min-height", "\(minimumLines)lh") }
        if let maximumLines {
            element.classes += " clamp"
            element.style("-webkit-line-clamp", String(maximumLines))
            element.stage = .padded
        }
    }
}

extension Font.Design {
    fileprivate var cssFontFamily: String? {
        switch self {
        case .default: nil
        case .serif: "var(--serif)"
        case .rounded: "var(--rounded)"
        case .monospaced: "var(--monospaced)"
        }
    }
}

extension View {
    public func font(_ font: Font?) -> some View { editEnvironment { $0.text.font = font } }

    public func fontWeight(_ weight: Font.Weight?) -> some View { editEnvironment { $0.text.weight = weight } }

    public func bold(_ isActive: Bool = true) -> some View { fontWeight(isActive ? .bold : nil) }

    public func italic(_ isActive: Bool = true) -> some View { editEnvironment { $0.text.isItalic = isActive } }

    public func monospacedDigit() -> some View { editEnvironment { $0.text.hasMonospacedDigits = true } }

    public func tracking(_ tracking: CGFloat) -> some View { editEnvironment { $0.text.tracking = tracking } }

    public func textCase(_ textCase: Text.Case?) -> some View { editEnvironment { $0.text.textCase = textCase } }

    public func lineSpacing(_ lineSpacing: CGFloat) -> some View {
        editEnvironment { $0.text.lineSpacing = lineSpacing }
    }

    public func lineLimit(_ number: Int?) -> some View { editEnvironment { $0.text.maximumLines = number } }

    public func lineLimit(_ limit: ClosedRange<Int>) -> some View {
        editEnvironment { ($0.text.minimumLines, $0.text.maximumLines) = (limit.lowerBound, limit.upperBound) }
    }

    public func multilineTextAlignment(_ alignment: TextAlignment) -> some View {
        editEnvironment { $0.text.alignment = alignment }
    }

    public func textSelection<S: TextSelectability>(_ selectability: S) -> some View {
        editElements { $0.classes += " selectable" }
    }
}

public protocol TextSelectability {}

public struct EnabledTextSelectability: TextSelectability {}

extension TextSelectability where Self == EnabledTextSelectability {
    public static var enabled: EnabledTextSelectability { EnabledTextSelectability() }
}
