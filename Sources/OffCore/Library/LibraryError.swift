import OffFoundation

package enum LibraryError: ManagerError, Equatable {
    case invalidIndexAddress(String)
    case indexUnreachable(reason: String)
    case indexRefused(status: Int)
    case invalidIndex(reason: String)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .invalidIndexAddress: "invalidIndexAddress"
        case .indexUnreachable: "indexUnreachable"
        case .indexRefused: "indexRefused"
        case .invalidIndex: "invalidIndex"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .invalidIndexAddress(let text):
            "\(text.quoted) is not a web address. Enter one that begins with https://, with no password in it."
        case .indexUnreachable(let reason): "The index could not be fetched. \(reason) \(Self.unchangedMessage)"
        case .indexRefused(let status):
            "The index answered with HTTP \(status). Check its address, or try again later. \(Self.unchangedMessage)"
        case .invalidIndex(let reason): "The index cannot be used: \(reason). \(Self.unchangedMessage)"
        case .storage(let error): error.errorDescription
        }
    }

    private static let unchangedMessage = "Your Library is as it was."
}
