import CSQLite
import Foundation
import OffFoundation

extension Database {
    /// The `application_id` of Off's databases: "Off!" in ASCII.
    package static let applicationID = 0x4F66_6621

    /// Opens `file` and applies pending `migrations`. Throws without writing if it is newer, foreign or corrupt.
    package static func open(_ file: URL, migrations: [Migration]) throws -> Database {
        let database = try Database(path: file.path)
        let version = try database.formatVersion(atMost: migrations.count)
        try database.useWriteAheadLog()
        try database.execute(script: "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        // On Apple platforms, a plain fsync does not flush the drive's cache.
        try database.execute(script: "PRAGMA fullfsync = ON")
        guard version < migrations.count else { return database }
        if version > 0 { try database.copy(to: file.appendingPathExtension("format-\(version)")) }
        try database.migrate(migrations)
        return database
    }

    /// Writes a consistent snapshot to `file` atomically, without blocking other writers.
    package func copy(to file: URL) throws {
        let directory = try WorkingCopy.directory(in: file.deletingLastPathComponent())
        defer { directory.remove() }
        let temporaryFile = directory.url.appending(path: "copy.sqlite")
        try readTransaction {
            let target = try Database(path: temporaryFile.path)
            try target.replaceContents(with: self)
            try target.execute(script: "PRAGMA journal_mode = DELETE")
        }
        chmod(temporaryFile.path, 0o600)
        guard rename(temporaryFile.path, file.path) == 0 else { throw StorageError(errno: errno, path: file.path) }
    }

    /// Atomically overwrites this database with `source`, using SQLite's backup API.
    package func replaceContents(with source: Database) throws {
        guard let backup = sqlite3_backup_init(connection, "main", source.connection, "main") else {
            return try check(sqlite3_errcode(connection))
        }
        let code = sqlite3_backup_step(backup, -1)
        sqlite3_backup_finish(backup)
        try check(code)
    }

    /// Returns the number of migrations that have been applied.
    package func formatVersion(atMost maximumVersion: Int) throws -> Int {
        try readTransaction {
            let version: Int = try value("PRAGMA user_version") ?? 0
            guard version <= maximumVersion else { throw StorageError.databaseTooNew(path: path, version: version) }
            let isEmpty = try value("SELECT count(*) FROM sqlite_schema") == 0
            let hasApplicationID = try value("PRAGMA application_id") == Self.applicationID
            guard version == 0 ? isEmpty : hasApplicationID && version > 0 else {
                throw StorageError.databaseDamaged(path: path, detail: "it is not a database that Off made")
            }
            return version
        }
    }

    /// Retries on `databaseBusy`, because SQLite's busy timeout does not apply to a change of journal mode.
    private func useWriteAheadLog() throws {
        for attempt in 1... {
            do {
                return try execute(script: "PRAGMA journal_mode = WAL")
            } catch StorageError.databaseBusy where attempt < 200 {
                Thread.sleep(forTimeInterval: 0.02)
            }
        }
    }

    package func migrate(_ migrations: [Migration]) throws {
        try transaction {
            // Reads the version again under the write lock, because another process may have migrated the file.
            let steps = migrations.dropFirst(try formatVersion(atMost: migrations.count))
            for step in steps { try execute(script: step.script) }
            for step in steps { try step.finish(self) }
            try execute(
                script: "PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(migrations.count)")
        }
    }
}
