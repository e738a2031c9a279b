import Foundation
import OffFoundation
import OffStorage

/// Loads a backup into a new database in the current format, so that an invalid file is rejected before any change.
///
/// Only rows are copied. The file is opened read-only, and its triggers and extra tables are ignored.
struct StagedBackup {
    private static let maximumGigabytes = 2
    private static let signature = Data("SQLite format 3\0".utf8)

    let file: URL
    /// The file name to use in error messages.
    let name: String
    /// An empty temporary directory.
    let workingDirectory: URL
    let json: any JSONObjectReader

    func read(at instant: Date) throws -> Database {
        let staged = try Database.open(workingDirectory.appending(path: "staged.sqlite"))
        if try readHeader() == Self.signature {
            try copyRows(into: staged)
            return staged
        }
        do {
            try staged.transaction { try ExportFile.read(file, with: json, at: instant) { try staged.add($0) } }
        } catch ExportFileError.notABackup, ExportFileError.emptyFile {
            throw BackupError.notABackup(path: name)
        } catch let error as ExportFileError {
            throw BackupError.export(error)
        }
        return staged
    }

    private func readHeader() throws -> Data {
        var fileStatus = stat()
        guard stat(file.path, &fileStatus) == 0, access(file.path, R_OK) == 0 else {
            throw BackupError.unreadableFile(path: name, reason: String(cString: strerror(errno)).lowercased())
        }
        guard fileStatus.st_mode & S_IFMT == S_IFREG else {
            throw BackupError.unreadableFile(path: name, reason: "it is not a file")
        }
        guard Int(fileStatus.st_size) <= Self.maximumGigabytes * 1_000_000_000 else {
            throw BackupError.fileTooLarge(path: name, gigabytes: Self.maximumGigabytes)
        }
        return try FileHandle(forReadingFrom: file).read(upToCount: Self.signature.count) ?? Data()
    }

    private func copyRows(into staged: Database) throws {
        do {
            let source = try Database(path: file.path, isReadOnly: true)
            guard try source.value("PRAGMA application_id") == Database.applicationID else {
                throw BackupError.notABackup(path: name)
            }
            _ = try source.formatVersion()
            try source.checkIntegrity()
            let copy = workingDirectory.appending(path: "copy.sqlite")
            try source.copy(to: copy)
            try staged.replaceRows(with: Database.open(copy)) { try $0() }
            try staged.verify()
        } catch StorageError.databaseTooNew {
            throw BackupError.newerBackup(path: name)
        } catch StorageError.databaseDamaged(_, let detail), StorageError.storageFailed(let detail) {
            throw BackupError.damagedBackup(path: name, detail: detail)
        }
    }
}
