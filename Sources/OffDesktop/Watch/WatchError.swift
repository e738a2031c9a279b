import OffFoundation

package enum WatchError: ManagerError, Equatable {
    case tooManyWatchedDays(Int)
    case invalidEarlierUse(Int)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .tooManyWatchedDays: "tooManyWatchedDays"
        case .invalidEarlierUse: "invalidEarlierUse"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .tooManyWatchedDays(let count):
            "A guard can report up to \(WatchManager.reportLimit) watched days at once, not \(count)."
        case .invalidEarlierUse(let minutes): "Earlier use is from 1 minute to 24 hours a day, not \(minutes) minutes."
        case .storage(let error): error.errorDescription
        }
    }
}
