import OffStorage

package struct SQLiteSettingsStore: SettingsStore {
    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func setting(named key: String) throws -> SettingSnapshot? {
        try database.records(SettingSnapshot.self, where: "key = ?", key).first
    }

    package func findSettings(withKeyPrefix prefix: String) throws -> [SettingSnapshot] {
        try database.records(SettingSnapshot.self, where: "instr(key, ?) = 1", prefix)
    }

    package func save(_ setting: SettingSnapshot) throws { try database.save(setting) }
    package func removeSetting(named key: String) throws { try database.remove(SettingSnapshot.self, key: key) }
}
