import Foundation
import OffFoundation
import OffStorage

/// Stores backups as SQLite files in the `backups` subdirectory of the data directory.
///
/// Each job opens its own connection, so it does not block the UI. A file lock serializes jobs across processes.
package struct FileBackupStore: BackupWriter {
    package let directory: DataDirectory
    private let json: any JSONObjectReader

    /// - Parameter json: The reader for restoring a JSON export.
    package init(directory: DataDirectory, json: any JSONObjectReader = FoundationObjectReader()) {
        (self.directory, self.json) = (directory, json)
    }

    package func listBackups() throws -> [BackupSnapshot] {
        let snapshots = try listFiles(in: backupDirectory).compactMap { file in
            BackupName(file.lastPathComponent).map { makeSnapshot(of: file, named: $0) }
        }
        return snapshots.latestFirst
    }

    package func isEmpty() throws -> Bool {
        let database = try directory.openDatabase()
        return try RecordKind.all.filter { $0 !== SettingSnapshot.kind }.map(\.table).allSatisfy {
            try database.value("SELECT EXISTS (SELECT 1 FROM \($0))") == false
        }
    }

    package func backUp(_ reason: BackupSnapshot.Reason, to file: URL?, at instant: Date) throws -> BackupSnapshot {
        let file = file?.resolvingSymlinksInPath().path == backupDirectory.resolvingSymlinksInPath().path ? nil : file
        if let file {
            try checkNotActiveDatabase(file)
            guard !directory.containsFile(file) else { throw BackupError.insideDataDirectory(path: file.path) }
        }
        do {
            return try withWorkingDirectory { try backUp(reason, to: file, at: instant, in: $0) }
        } catch let error as StorageError where error.isWriteFailure && file != nil {
            // The data disk has no room for a working copy, so the copy is made in memory.
            let database = try directory.openDatabaseForReading()
            let contents = try database.readTransaction {
                try database.verify()
                return try database.serialize()
            }
            return try writeBackup(reason, to: file, at: instant) { try $0.write(contents) }
        }
    }

    package func verify(_ backup: BackupSnapshot) throws {
        do {
            let database = try Database(path: backup.file.path, isReadOnly: true)
            // A backup in the current format is verified in place, which also works on a full disk.
            if try database.formatVersion() == Migration.all.count { return try database.verify() }
        } catch StorageError.databaseDamaged(_, let detail) {
            throw BackupError.damagedBackup(path: backup.file.path, detail: detail)
        } catch StorageError.databaseTooNew {
            throw BackupError.newerBackup(path: backup.file.path)
        }
        try withWorkingDirectory {
            _ = try StagedBackup(file: backup.file, name: backup.file.path, workingDirectory: $0, json: json).read(
                at: backup.madeAt)
        }
    }

    package func remove(_ backup: BackupSnapshot) throws { try remove(backup.file) }

    package func restore(from file: URL, named name: String, at instant: Date) throws -> RestoreReport {
        try checkNotActiveDatabase(file)
        return try withWorkingDirectory { workingDirectory in
            let staged = try StagedBackup(file: file, name: name, workingDirectory: workingDirectory, json: json).read(
                at: instant)
            let checkIns: Int = try staged.count(of: CheckInSnapshot.kind)
            // An external file never sets device settings. A local backup sets them only if the current ones are
            // unreadable.
            let isLocalBackup = try listBackups().contains {
                $0.file.resolvingSymlinksInPath() == file.resolvingSymlinksInPath()
            }
            do {
                let currentDatabase = try? Database(path: directory.databaseFile.path, isReadOnly: true)
                try staged.setDeviceSettings(
                    (try? currentDatabase?.loadDeviceSettings()) ?? (isLocalBackup ? staged.loadDeviceSettings() : []))
                try staged.markAsRestored(over: currentDatabase)
            }

            guard let database = try openVerifiedDatabase() else {
                let damagedCopy = try directory.createSubdirectory("damaged")
                    .appending(path: "off-\(instant.fileNameTimestamp)-\(UUID().uuidString.prefix(4)).sqlite")
                let damaged = try DamagedDatabase(directory.databaseFile)
                try damaged.saveCopy(as: damagedCopy)
                try damaged.overwrite(with: staged)
                return RestoreReport(checkIns: checkIns, replaced: damagedCopy.path, wasDamaged: true)
            }
            let safetyBackup = try database.replaceRows(with: staged) { replace in
                let safetyBackup = try backUp(.beforeRestore, to: nil, at: instant, in: workingDirectory)
                let isSynced = try SyncOutbox(ifEnabledIn: database) != nil
                try database.preservingHistory(cause: .restore(isSynced: isSynced), at: instant, replace)
                return safetyBackup
            }
            return RestoreReport(checkIns: checkIns, replaced: safetyBackup.file.path, wasDamaged: false)
        }
    }
}

extension FileBackupStore {
    private var backupDirectory: URL { directory.url.appending(path: "backups") }

    /// Runs `job` under the lock that all processes share, after removing the working copies of crashed jobs.
    package func withLock<Value>(_ job: () throws -> Value) throws -> Value {
        try FileLock(directory.url.appending(path: "backup.lock")).withLock {
            directory.removeStaleWorkingCopies()
            return try job()
        }
    }

    /// Acquires the backup lock, removes stale temporary files, and runs `job` with an empty temporary directory.
    private func withWorkingDirectory<Value>(_ job: (_ workingDirectory: URL) throws -> Value) throws -> Value {
        try withLock {
            let workingDirectory = try WorkingCopy.directory(in: directory.createSubdirectory("backups"))
            defer { workingDirectory.remove() }
            return try job(workingDirectory.url)
        }
    }

    private func backUp(
        _ reason: BackupSnapshot.Reason, to destination: URL?, at instant: Date, in workingDirectory: URL
    ) throws
        -> BackupSnapshot
    {
        let copy = workingDirectory.appending(path: "backup.sqlite")
        try directory.openDatabase().copy(to: copy)
        do {
            try Database(path: copy.path, isReadOnly: true).verify()
        } catch StorageError.databaseDamaged(_, let detail) {
            // The copy is page-identical, so the corruption is in the original database.
            throw StorageError.databaseDamaged(path: directory.databaseFile.path, detail: detail)
        }
        return try writeBackup(reason, to: destination, at: instant) {
            try $0.write(contentsOf: FileHandle(forReadingFrom: copy))
        }
    }

    private func writeBackup(
        _ reason: BackupSnapshot.Reason, to destination: URL?, at instant: Date,
        writeContents: (PrivateFile) throws -> Void
    ) throws -> BackupSnapshot {
        let name = BackupName(madeAt: instant, reason: reason, after: try listBackups().first)
        var file = destination?.resolvingSymlinksInPath() ?? backupDirectory
        let isDirectory = (try? file.resourceValues(forKeys: [.isDirectoryKey]))?.isDirectory == true
        // A missing directory, such as one on an unmounted disk, must not be created as a regular file.
        if isDirectory || destination?.hasDirectoryPath == true {
            file = file.appending(path: name.description)
        } else if (try? file.resourceValues(forKeys: [.isRegularFileKey]))?.isRegularFile == false {
            throw StorageError.storageFailed(detail: "\(file.path) is neither a file nor a folder")
        }
        if destination != nil { try OutputFormat.databaseBackup.requireReplaceable(file) }
        let output = try PrivateFile(file, trackedIn: destination == nil ? nil : directory)
        try writeContents(output)
        try output.finish()
        return makeSnapshot(of: file, named: name)
    }

    /// Returns `nil` if the database is corrupt.
    package func openVerifiedDatabase() throws -> Database? {
        do {
            let database = try directory.openDatabase()
            try database.verify()
            return database
        } catch StorageError.databaseDamaged, StorageError.storageFailed {
            return nil
        }
    }

    private func checkNotActiveDatabase(_ file: URL) throws {
        let databases = [directory.databaseFile, directory.accessFile].map { $0.resolvingSymlinksInPath().path }
        let activeFiles = databases.flatMap { [$0, $0 + "-wal", $0 + "-shm"] }
        if activeFiles.contains(file.resolvingSymlinksInPath().path) { throw BackupError.ownDatabase(path: file.path) }
    }

    private func makeSnapshot(of file: URL, named name: BackupName) -> BackupSnapshot {
        var fileStatus = stat()
        let size = stat(file.path, &fileStatus) == 0 ? Int(fileStatus.st_size) : 0
        return BackupSnapshot(
            file: file, madeAt: name.madeAt, reason: name.reason, byteCount: size,
            clockRollbackCount: name.clockRollbackCount)
    }

    package func listFiles(in directory: URL, withPrefix prefix: String = "") throws -> [URL] {
        guard FileManager.default.fileExists(atPath: directory.path) else { return [] }
        let names = try FileManager.default.contentsOfDirectory(atPath: directory.path)
        return names.filter { $0.hasPrefix(prefix) }.map { directory.appending(path: $0) }
    }

    package func remove(_ file: URL) throws {
        do {
            if FileManager.default.fileExists(atPath: file.path) { try FileManager.default.removeItem(at: file) }
        } catch {
            throw StorageError(error, path: file.path)
        }
    }
}
