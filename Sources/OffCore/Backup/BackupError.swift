import OffFoundation

/// An error from a backup, restore or erase operation.
package enum BackupError: ManagerError, Equatable {
    case unreadableFile(path: String, reason: String)
    case notABackup(path: String)
    case damagedBackup(path: String, detail: String)
    case newerBackup(path: String)
    case fileTooLarge(path: String, gigabytes: Int)
    case ownDatabase(path: String)
    case insideDataDirectory(path: String)
    case export(ExportFileError)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .unreadableFile: "unreadableFile"
        case .notABackup: "notABackup"
        case .damagedBackup: "damagedBackup"
        case .newerBackup: "newerBackup"
        case .fileTooLarge: "fileTooLarge"
        case .ownDatabase: "ownDatabase"
        case .insideDataDirectory: "ownFolder"
        case .export(let error): error.code
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .unreadableFile(let path, let reason): "\(path) cannot be read: \(reason). Nothing was changed."
        case .notABackup(let path): "\(path) is not a backup made by Off. Nothing was changed."
        case .damagedBackup(let path, let detail):
            "The backup \(path) is damaged (\(detail)). Nothing was changed. Try an earlier one."
        case .newerBackup(let path): "The backup \(path) was made by a newer Off. Nothing was changed. Update Off."
        case .fileTooLarge(let path, let gigabytes):
            "\(path) is too large: a backup can be up to \(gigabytes) GB. Nothing was changed."
        case .ownDatabase(let path): "\(path) is a database that Off is using, not a backup. Choose another file."
        case .insideDataDirectory(let path): "\(path) is in Off's own data folder. Choose a place outside it."
        case .export(let error): error.errorDescription
        case .storage(let error): error.errorDescription
        }
    }
}

extension CodedError {
    /// Whether the cause is database corruption, which only a restore can repair.
    package var isDamage: Bool { code == StorageError.databaseDamaged(path: "", detail: "").code }
}
