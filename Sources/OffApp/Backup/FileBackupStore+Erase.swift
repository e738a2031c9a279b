import Foundation
import OffCore
import OffDesktop
import OffFoundation
import OffStorage

/// The conformance is in this module because erasing also covers the files of OffDesktop.
extension FileBackupStore: BackupStore {
    package func eraseEverything() throws {
        try withLock {
            try requireErasableDatabase()
            // Copies go first, which frees space. Only names that Off gave, in case the data directory is shared.
            let copies =
                try listBackups().map(\.file)
                + listFiles(in: directory.url.appending(path: "damaged"), withPrefix: "off-")
                + listFiles(in: directory.url, withPrefix: directory.databaseFile.lastPathComponent + ".format-")
            try (copies + listFiles(in: directory.url.appending(path: "uploads"), withPrefix: "off")).forEach(remove)
            // Secrets go before the records: without them sync cannot fill the database again.
            try listFiles(in: directory.url.appending(path: "secrets")).forEach(remove)
            try directory.keychain?.removeAll()
            do {
                try eraseDatabase()
            } catch StorageError.diskFull {
                try eraseDatabaseOnFullDisk()
            }
            try FileDNSStore(directory: directory).eraseSites()
            try Data(SystemClock().now.rfc3339().utf8).writePrivately(to: eraseTimeFile)
        }
    }

    package func getLastEraseTime() -> Date? {
        (try? String(contentsOf: eraseTimeFile, encoding: .utf8)).flatMap { Date(rfc3339: $0) }
    }

    private var eraseTimeFile: URL { directory.url.appending(path: "erased-at") }

    /// Throws before anything is removed if the database is read-only, locked, or from a newer Off.
    private func requireErasableDatabase() throws {
        do {
            try directory.openDatabaseForReading().transaction {}
        } catch StorageError.diskFull, StorageError.databaseDamaged, StorageError.storageFailed {
            return
        }
    }

    private func eraseDatabase() throws {
        if let database = try openVerifiedDatabase() {
            try database.removeAllRows()
        } else {
            let workingDirectory = try WorkingCopy.directory(in: directory.url)
            defer { workingDirectory.remove() }
            let empty = try Database.open(workingDirectory.url.appending(path: "empty.sqlite"))
            try DamagedDatabase(directory.databaseFile).overwrite(with: empty)
        }
        // Old text would otherwise linger in free pages and in the log.
        try directory.openDatabase().execute(script: "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
    }

    /// One transaction needs a write-ahead log as large as the database.
    private func eraseDatabaseOnFullDisk() throws {
        do {
            try truncateUnusedDatabase()
        } catch StorageError.databaseBusy {
            try directory.openDatabase().removeAllRowsInBatches()
        }
    }

    /// Needs no free space. An empty file with no backups beside it is a new database.
    /// - Throws: `databaseBusy` if another connection has the database open.
    private func truncateUnusedDatabase() throws {
        let path = directory.databaseFile.resolvingSymlinksInPath().path
        let database = try Database(path: path)
        do {
            try database.execute(script: "PRAGMA busy_timeout = 200; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        } catch StorageError.databaseDamaged {
            // No connection can use a file whose header is damaged.
        }
        try withExtendedLifetime(database) {
            for file in [path + "-wal", path] where truncate(file, 0) != 0 && errno != ENOENT {
                throw StorageError(errno: errno, path: file)
            }
        }
    }
}
