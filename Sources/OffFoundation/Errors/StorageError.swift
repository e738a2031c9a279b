import Foundation

/// An error in reading or writing stored data.
package enum StorageError: CodedError, Equatable {
    case readOnly(path: String)
    case diskFull(path: String)
    case databaseBusy
    case databaseDamaged(path: String, detail: String)
    case databaseTooNew(path: String, version: Int)
    case databaseMoved(path: String)
    case outputExists(path: String, expectedContent: String)
    case storageFailed(detail: String)

    package init(_ error: any Error, path: String = "the data folder") {
        let underlyingError = (error as NSError).userInfo[NSUnderlyingErrorKey] as? NSError
        let systemCode = underlyingError.flatMap { $0.domain == NSPOSIXErrorDomain ? Int32(exactly: $0.code) : nil }
        switch (error as? StorageError, (error as? CocoaError)?.code) {
        case (let storageError?, _): self = storageError
        // Foundation has a code for a full disk, but none for a quota or a limit on file size.
        case _ where systemCode == EDQUOT || systemCode == EFBIG: self = .diskFull(path: path)
        case (_, .fileWriteOutOfSpace): self = .diskFull(path: path)
        case (_, .fileWriteNoPermission), (_, .fileWriteVolumeReadOnly): self = .readOnly(path: path)
        default: self = .storageFailed(detail: "\(path): \(error.localizedDescription)")
        }
    }

    package init(errno code: Int32, path: String) {
        switch code {
        case ENOSPC, EDQUOT, EFBIG: self = .diskFull(path: path)
        case EACCES, EPERM, EROFS: self = .readOnly(path: path)
        default: self = .storageFailed(detail: "\(path): \(String(cString: strerror(code)))")
        }
    }

    /// Whether the disk is full or read-only.
    package var isWriteFailure: Bool {
        switch self {
        case .readOnly, .diskFull: true
        default: false
        }
    }

    package var code: String {
        switch self {
        case .readOnly: "readOnly"
        case .diskFull: "diskFull"
        case .databaseBusy: "databaseBusy"
        case .databaseDamaged: "databaseDamaged"
        case .databaseTooNew: "databaseTooNew"
        case .databaseMoved: "databaseMoved"
        case .outputExists: "outputExists"
        case .storageFailed: "storageFailed"
        }
    }

    package var errorDescription: String? {
        switch self {
        case .readOnly(let path):
            "Off cannot write to \(path): it is read-only. Make it writable or choose another data folder."
        case .diskFull(let path):
            "The disk that holds \(path) is full, so this was not saved. Free some space and try again."
        case .databaseBusy:
            "The data is busy: another program has been writing to it for several seconds. Try again in a moment."
        case .databaseDamaged(let path, let detail):
            "The database \(path) is damaged (\(detail)). Off has left it as it is. Restore a backup to go on."
        case .databaseTooNew(let path, let version):
            "The database \(path) was written by a newer Off (format \(version)) and was left as it is. Update Off."
        case .databaseMoved(let path):
            "The database \(path) was moved, replaced or deleted while Off ran, so this was not saved. Restart Off."
        case .outputExists(let path, let expectedContent):
            "\(path) exists and is not \(expectedContent) that Off wrote, so it was left as it is. Choose another path."
        case .storageFailed(let detail):
            "Off could not read or write its data (\(detail))."
        }
    }
}
