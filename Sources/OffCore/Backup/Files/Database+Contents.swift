import Foundation
import OffFoundation
import OffStorage

extension Database {
    /// Checks the integrity of every page, and that every record can be decoded.
    package func verify() throws {
        try checkIntegrity()
        func decodeRecords(_ type: (some StoredRecord).Type) throws { try forEach(type) { _ in } }
        for kind in RecordKind.all { try decodeRecords(kind.type) }
    }

    /// Replaces all rows with those of `source`, which must have the same schema, in one transaction.
    /// - Parameter around: Runs under the write lock, so it reads exactly the data that `replace` overwrites.
    func replaceRows<Value>(with source: Database, around: (_ replace: () throws -> Void) throws -> Value) throws
        -> Value
    {
        try execute("ATTACH ? AS source", source.path)
        defer { try? execute(script: "DETACH source") }
        return try transaction {
            try around {
                try removeAllRows()
                for table in try listTableNames() {
                    try execute(script: "INSERT INTO main.\(table) SELECT * FROM source.\(table)")
                }
            }
        }
    }

    package func removeAllRows() throws {
        try transaction {
            try execute(script: "PRAGMA defer_foreign_keys = ON")
            for table in try listTableNames() { try execute(script: "DELETE FROM main.\(table)") }
        }
    }

    /// Like `removeAllRows`, in transactions small enough for the free space. It is not atomic.
    package func removeAllRowsInBatches() throws {
        try execute(script: "PRAGMA foreign_keys = OFF")
        // Without its row in `sync_run`, a sync that is in progress can write nothing more.
        for table in try ["\"sync_run\""] + listTableNames() {
            let primaryKey: String? = try value(
                "SELECT group_concat(printf('\"%w\"', name)) FROM pragma_table_info(trim(?, '\"')) WHERE pk", table)
            let key = primaryKey ?? "rowid"
            var batchSize = 4096
            while try value("SELECT EXISTS (SELECT 1 FROM \(table))") == true {
                do {
                    // The next transaction then reuses the log from its start.
                    try execute(script: "PRAGMA wal_checkpoint(RESTART)")
                    try execute(
                        "DELETE FROM \(table) WHERE (\(key)) IN (SELECT \(key) FROM \(table) LIMIT ?)", batchSize)
                } catch StorageError.diskFull where batchSize > 1 {
                    batchSize /= 2
                }
            }
        }
        // `secure_delete` has zeroed the freed pages. Their earlier contents are still in the log.
        try execute(script: "PRAGMA wal_checkpoint(TRUNCATE)")
    }

    /// Returns the device-local settings, such as consents and service addresses.
    func loadDeviceSettings() throws -> [SettingSnapshot] {
        try records(SettingSnapshot.self).filter { !$0.isPortable }
    }

    func setDeviceSettings(_ settings: [SettingSnapshot]) throws {
        try transaction {
            for setting in try loadDeviceSettings() { try remove(setting) }
            try settings.forEach(save)
        }
    }

    /// Returns the table names, quoted for use in SQL.
    private func listTableNames() throws -> [String] {
        try rows(
            "SELECT printf('\"%w\"', name) FROM main.sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        ) { try $0.value(0) }
    }
}
