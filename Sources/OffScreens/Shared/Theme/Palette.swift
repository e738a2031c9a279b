import OffUI

/// A colour with `0xRRGGBB` values for the light and dark schemes.
struct AdaptiveColor: Equatable, Sendable {
    let light: UInt32
    let dark: UInt32

    func color(for scheme: ColorScheme) -> Color {
        let value = scheme == .dark ? dark : light
        return Color(
            red: Double(value >> 16) / 255, green: Double(value >> 8 & 0xFF) / 255, blue: Double(value & 0xFF) / 255)
    }
}

extension AdaptiveColor: ShapeStyle {
    func resolve(in environment: EnvironmentValues) -> Color { color(for: environment.colorScheme) }
}

/// The colours of a theme. Text colours meet WCAG AA on `pageBackground`, `card`, `insetFill` and their matching fill.
struct Palette: Equatable, Sendable {
    static let standard = Palette()

    var pageBackground = AdaptiveColor(light: 0xF6F1E7, dark: 0x141815)
    var card = AdaptiveColor(light: 0xFFFDF8, dark: 0x1E2420)
    /// The background of an area inside a card.
    var insetFill = AdaptiveColor(light: 0xF0EADC, dark: 0x2A312C)
    var line = AdaptiveColor(light: 0xE2DAC8, dark: 0x353D37)
    /// The border of a control, with a contrast of 3:1 against its background.
    var outline = AdaptiveColor(light: 0x86867A, dark: 0x7F8A82)
    var primaryText = AdaptiveColor(light: 0x1F2621, dark: 0xEDEAE0)
    var secondaryText = AdaptiveColor(light: 0x59615A, dark: 0xAAB2A9)
    var accent = AdaptiveColor(light: 0x1F5A43, dark: 0x8FCDAC)
    var onAccent = AdaptiveColor(light: 0xFBF8F0, dark: 0x0F231A)
    var accentFill = AdaptiveColor(light: 0xE0EBDF, dark: 0x22372D)
    /// The background of a screen's most prominent card. It is dark in both schemes.
    var hero = AdaptiveColor(light: 0x1C4F3C, dark: 0x1D4434)
    var onHero = AdaptiveColor(light: 0xF8F4E9, dark: 0xF1EEE3)
    var caution = AdaptiveColor(light: 0x7D5410, dark: 0xE3BB72)
    var cautionFill = AdaptiveColor(light: 0xF7E9C9, dark: 0x3A311D)
    var danger = AdaptiveColor(light: 0x9A3B24, dark: 0xF0A48F)
    var dangerFill = AdaptiveColor(light: 0xF8E3DA, dark: 0x3E2620)
}

private struct PaletteKey: EnvironmentKey {
    static let defaultValue = Palette.standard
}

extension EnvironmentValues {
    var palette: Palette {
        get { self[PaletteKey.self] }
        set { self[PaletteKey.self] = newValue }
    }
}
