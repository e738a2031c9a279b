import OffFoundation

/// An app-wide colour palette, with light and dark variants.
package enum ColorTheme: String, CaseIterable, Codable, Sendable {
    case forest = "forest"
    case tide = "tide"
    case heather = "heather"
    case ember = "ember"
    case graphite = "graphite"

    /// The default theme, which is always free.
    package static let standard = ColorTheme.forest

    package var name: String { rawValue.sentenceCased }
}

extension SettingKey where Value == ColorTheme {
    static let colorTheme = portable("colorTheme")
}
