import OffUI

/// A semantic colour, resolved from the environment's palette and colour scheme.
struct ThemeColor: ShapeStyle {
    fileprivate let colorKeyPath: any KeyPath<Palette, AdaptiveColor> & Sendable

    func resolve(in environment: EnvironmentValues) -> Color {
        environment.palette[keyPath: colorKeyPath].color(for: environment.colorScheme)
    }
}

extension ShapeStyle where Self == ThemeColor {
    static var pageBackground: ThemeColor { ThemeColor(colorKeyPath: \.pageBackground) }
    static var card: ThemeColor { ThemeColor(colorKeyPath: \.card) }
    static var insetFill: ThemeColor { ThemeColor(colorKeyPath: \.insetFill) }
    static var line: ThemeColor { ThemeColor(colorKeyPath: \.line) }
    static var outline: ThemeColor { ThemeColor(colorKeyPath: \.outline) }
    static var primaryText: ThemeColor { ThemeColor(colorKeyPath: \.primaryText) }
    static var secondaryText: ThemeColor { ThemeColor(colorKeyPath: \.secondaryText) }
    static var accent: ThemeColor { ThemeColor(colorKeyPath: \.accent) }
    static var onAccent: ThemeColor { ThemeColor(colorKeyPath: \.onAccent) }
    static var accentFill: ThemeColor { ThemeColor(colorKeyPath: \.accentFill) }
    static var hero: ThemeColor { ThemeColor(colorKeyPath: \.hero) }
    static var onHero: ThemeColor { ThemeColor(colorKeyPath: \.onHero) }
    static var caution: ThemeColor { ThemeColor(colorKeyPath: \.caution) }
    static var cautionFill: ThemeColor { ThemeColor(colorKeyPath: \.cautionFill) }
    static var danger: ThemeColor { ThemeColor(colorKeyPath: \.danger) }
    static var dangerFill: ThemeColor { ThemeColor(colorKeyPath: \.dangerFill) }
}
