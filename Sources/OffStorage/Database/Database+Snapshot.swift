import CSQLite
import Foundation
import OffFoundation

extension Database {
    /// Returns the result of `open`. If that needs a write that fails, as for the index of the write-ahead log or for a
    /// migration, it returns a read-only snapshot of `file` in memory, in the current format.
    package static func openForReading(_ file: URL, migrations: [Migration], open: () throws -> Database) throws
        -> Database
    {
        do {
            return try open()
        } catch let error as StorageError where error.isWriteFailure && access(file.path, R_OK) == 0 {
            let snapshot = try Database(
                filename: ":memory:", flags: SQLITE_OPEN_READWRITE, path: file.path, writeError: error)
            let source = try openWithoutSideFiles(file)
            let version = try source.formatVersion(atMost: migrations.count)
            try snapshot.replaceContents(with: source)
            if version < migrations.count { try snapshot.migrate(migrations) }
            try snapshot.execute(script: "PRAGMA query_only = ON")
            return snapshot
        }
    }

    /// The bytes of a standalone database file with the same contents.
    package func serialize() throws -> Data {
        try readTransaction {
            var byteCount: sqlite3_int64 = 0
            guard let bytes = sqlite3_serialize(connection, "main", &byteCount, 0) else {
                throw StorageError.storageFailed(detail: "\(path) cannot be copied to memory")
            }
            // The header's format versions: 1 selects a rollback journal, so that reading the file needs no side file.
            (bytes[18], bytes[19]) = (1, 1)
            return Data(
                bytesNoCopy: bytes, count: Int(byteCount), deallocator: .custom { bytes, _ in sqlite3_free(bytes) })
        }
    }

    /// Takes no lock. That is safe for the duration of one copy, because no process can write to the disk either.
    private static func openWithoutSideFiles(_ file: URL) throws -> Database {
        let resolved = file.resolvingSymlinksInPath()
        var logStatus = stat()
        let hasLog = stat(resolved.path + "-wal", &logStatus) == 0 && logStatus.st_size > 0
        // `immutable` would ignore the transactions in the log. Exclusive mode reads them with an index in memory.
        let database = try Database(
            filename: resolved.absoluteString + (hasLog ? "?vfs=unix-none" : "?immutable=1"),
            flags: SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, path: file.path)
        try database.execute(script: "PRAGMA locking_mode = EXCLUSIVE")
        return database
    }
}
