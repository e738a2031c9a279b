import OffFoundation

package enum Appearance: String, CaseIterable, Codable, Sendable {
    case system = "system"
    case light = "light"
    case dark = "dark"

    package var name: String { rawValue.sentenceCased }
}

extension SettingKey where Value == Appearance {
    package static let appearance = portable("appearance")
}
