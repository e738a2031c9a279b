import OffFoundation

package struct MockSettingsStore: SettingsStore {
    private let database: MockDatabase

    package init(_ database: MockDatabase) { self.database = database }

    package func setting(named key: String) -> SettingSnapshot? { database.records.settings.first { $0.key == key } }
    package func findSettings(withKeyPrefix prefix: String) -> [SettingSnapshot] {
        database.records.settings.filter { $0.key.utf8.starts(with: prefix.utf8) }
    }
    package func save(_ setting: SettingSnapshot) throws { try database.write { $0.settings.upsert([setting]) } }
    package func removeSetting(named key: String) throws {
        try database.write { $0.settings.removeAll { $0.key == key } }
    }
}
