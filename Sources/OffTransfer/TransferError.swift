import OffCore
import OffFoundation

package enum TransferError: ManagerError, Equatable {
    case file(ImportError)
    case backup(ExportFileError)
    case noSuchImport
    case importCannotBeUndone(name: String)
    case storage(StorageError)

    /// Maps import and export errors to their own cases, so that they are not reported as storage errors.
    init(cause error: any Error) {
        switch error {
        case let error as ImportError: self = .file(error)
        case let error as ExportFileError: self = .backup(error)
        default: self.init(error)
        }
    }

    package var code: String {
        switch self {
        case .file(let error): error.code
        case .backup(let error): error.code
        case .noSuchImport: "noSuchImport"
        case .importCannotBeUndone: "importCannotBeUndone"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .file(let error): error.errorDescription
        case .backup(let error): error.errorDescription
        case .noSuchImport: "There is no such import. It may have been undone already."
        case .importCannotBeUndone(let name):
            """
            The import of \(name.quoted) cannot be undone: Off 1.0 synced it, and its sync files do not say which \
            import brought each record, so the next sync would bring them back. Nothing was changed.
            """
        case .storage(let error): error.errorDescription
        }
    }
}
