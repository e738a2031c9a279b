import OffCore

/// The additional themes. All keep the standard `caution` and `danger` colours, for consistency.
extension Palette {
    static func of(_ theme: ColorTheme) -> Palette {
        switch theme {
        case .forest: .standard
        case .tide: .tide
        case .heather: .heather
        case .ember: .ember
        case .graphite: .graphite
        }
    }

    private static let tide = Palette(
        pageBackground: AdaptiveColor(light: 0xEDF2F4, dark: 0x10171C),
        card: AdaptiveColor(light: 0xFBFDFE, dark: 0x192229),
        insetFill: AdaptiveColor(light: 0xE4ECF0, dark: 0x243039),
        line: AdaptiveColor(light: 0xD2DEE4, dark: 0x303D47),
        outline: AdaptiveColor(light: 0x76858E, dark: 0x7C8B96),
        primaryText: AdaptiveColor(light: 0x17242C, dark: 0xE6EDF1),
        secondaryText: AdaptiveColor(light: 0x4F5F69, dark: 0xA5B3BD),
        accent: AdaptiveColor(light: 0x17557A, dark: 0x8CC6EA),
        onAccent: AdaptiveColor(light: 0xF7FBFD, dark: 0x0C1F2B),
        accentFill: AdaptiveColor(light: 0xD9E9F3, dark: 0x1D3545),
        hero: AdaptiveColor(light: 0x164662, dark: 0x183E56),
        onHero: AdaptiveColor(light: 0xF0F7FA, dark: 0xEAF2F6))

    private static let heather = Palette(
        pageBackground: AdaptiveColor(light: 0xF5F0F3, dark: 0x18141B),
        card: AdaptiveColor(light: 0xFFFCFD, dark: 0x231D27),
        insetFill: AdaptiveColor(light: 0xEEE6ED, dark: 0x2F2835),
        line: AdaptiveColor(light: 0xE1D5E0, dark: 0x3D3444),
        outline: AdaptiveColor(light: 0x8A7E8C, dark: 0x8C8194),
        primaryText: AdaptiveColor(light: 0x281F2B, dark: 0xEFE9F0),
        secondaryText: AdaptiveColor(light: 0x635767, dark: 0xB6ABBB),
        accent: AdaptiveColor(light: 0x643C7C, dark: 0xCDAEE6),
        onAccent: AdaptiveColor(light: 0xFCF8FC, dark: 0x24142E),
        accentFill: AdaptiveColor(light: 0xECE0F2, dark: 0x382A46),
        hero: AdaptiveColor(light: 0x4E3061, dark: 0x432C55),
        onHero: AdaptiveColor(light: 0xF9F3F8, dark: 0xF3ECF4))

    private static let ember = Palette(
        pageBackground: AdaptiveColor(light: 0xFAF0E4, dark: 0x1B1511),
        card: AdaptiveColor(light: 0xFFFCF7, dark: 0x271F19),
        insetFill: AdaptiveColor(light: 0xF4E7D7, dark: 0x342A22),
        line: AdaptiveColor(light: 0xE9D7C1, dark: 0x43372D),
        outline: AdaptiveColor(light: 0x918070, dark: 0x958676),
        primaryText: AdaptiveColor(light: 0x2D2119, dark: 0xF3EADF),
        secondaryText: AdaptiveColor(light: 0x68594C, dark: 0xBDAFA0),
        accent: AdaptiveColor(light: 0x8A4513, dark: 0xF0B47A),
        onAccent: AdaptiveColor(light: 0xFFF9F1, dark: 0x2B1808),
        accentFill: AdaptiveColor(light: 0xF8E3C9, dark: 0x422E1B),
        hero: AdaptiveColor(light: 0x74391A, dark: 0x5C3119),
        onHero: AdaptiveColor(light: 0xFDF4E7, dark: 0xF8EEE1))

    private static let graphite = Palette(
        pageBackground: AdaptiveColor(light: 0xF1F1EF, dark: 0x0E0E0F),
        card: AdaptiveColor(light: 0xFEFEFD, dark: 0x1A1A1C),
        insetFill: AdaptiveColor(light: 0xE9E9E6, dark: 0x262629),
        line: AdaptiveColor(light: 0xDADAD6, dark: 0x343438),
        outline: AdaptiveColor(light: 0x828280, dark: 0x85858A),
        primaryText: AdaptiveColor(light: 0x1B1B1D, dark: 0xECECEA),
        secondaryText: AdaptiveColor(light: 0x5A5A5D, dark: 0xADADB0),
        accent: AdaptiveColor(light: 0x2C2E33, dark: 0xDADBDF),
        onAccent: AdaptiveColor(light: 0xFAFAF8, dark: 0x151517),
        accentFill: AdaptiveColor(light: 0xE0E1E3, dark: 0x303136),
        hero: AdaptiveColor(light: 0x26282C, dark: 0x2B2D32),
        onHero: AdaptiveColor(light: 0xF5F5F2, dark: 0xF0F0EE))
}
