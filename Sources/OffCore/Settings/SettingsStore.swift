import Foundation
import OffFoundation
import OffStorage

/// A key-value store for small values. Any manager can store settings under its own `SettingKey`.
package protocol SettingsStore: Sendable {
    func setting(named key: String) throws -> SettingSnapshot?
    func findSettings(withKeyPrefix prefix: String) throws -> [SettingSnapshot]
    func save(_ setting: SettingSnapshot) throws
    func removeSetting(named key: String) throws
}

extension SettingsStore {
    package func value<Value>(for key: SettingKey<Value>) throws -> Value? { try setting(named: key.name)?.decoded() }

    package func set<Value>(_ value: Value, for key: SettingKey<Value>, at instant: Date) throws {
        let updatedAt = instant.timestamp(after: try setting(named: key.name)?.updatedAt)
        try save(SettingSnapshot(key, value, updatedAt: updatedAt))
    }
}

extension ChangeSource {
    package static func setting<Value>(_ key: SettingKey<Value>) -> ChangeSource {
        .records(SettingSnapshot.self) { $0 == key.name }
    }
}

extension Storage {
    package var settings: any SettingsStore { store(SQLiteSettingsStore.init, or: MockSettingsStore.init) }
}
