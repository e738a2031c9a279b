import Foundation
import OffStorage

/// The name and type of one setting.
package struct SettingKey<Value: Codable & Sendable>: Sendable {
    package let name: String

    /// Returns the key of a setting that backups and sync include.
    package static func portable(_ name: String) -> Self { Self(name: name) }

    /// Returns the key of a device-local setting, such as a consent or a service URL. An external file can never set
    /// it.
    package static func device(_ name: String) -> Self { Self(name: SettingSnapshot.devicePrefix + name) }
}

/// One stored setting.
package struct SettingSnapshot: Identifiable, Hashable, Codable, Sendable {
    static let devicePrefix = "device."

    package let key: String
    /// The JSON-encoded value.
    package let value: String
    package let updatedAt: Date

    package init(key: String, value: String, updatedAt: Date) {
        self.key = key
        self.value = value
        self.updatedAt = updatedAt
    }

    package init<Value>(_ key: SettingKey<Value>, _ value: Value, updatedAt: Date) throws {
        self.init(key: key.name, value: try JSONColumn(value).stored, updatedAt: updatedAt)
    }

    package var id: String { key }
    package var isPortable: Bool { !key.hasPrefix(Self.devicePrefix) }

    /// Returns `nil` if this version cannot decode `value`, in which case the setting is treated as unset.
    package func decoded<Value: Codable>() -> Value? { JSONColumn<Value>(stored: value)?.value }

    private enum CodingKeys: String, CodingKey {
        case key = "key"
        case value = "value"
        case updatedAt = "updatedAt"
    }
}
