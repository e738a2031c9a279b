import OffFoundation

package enum QuietError: ManagerError, Equatable {
    case noPlan
    case invalidQuietLength(Int)
    case quietRunsLonger(until: String)
    case noQuietTime
    case quietCannotEnd(until: String)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .noPlan: "noPlan"
        case .invalidQuietLength: "invalidQuietLength"
        case .quietRunsLonger: "quietRunsLonger"
        case .noQuietTime: "noQuietTime"
        case .quietCannotEnd: "quietCannotEnd"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .noPlan: "A quiet time closes the apps and sites of your plan. Make a plan first."
        case .invalidQuietLength(let minutes): "A quiet time lasts from 1 minute to 24 hours, not \(minutes) minutes."
        case .quietRunsLonger(let end): "A quiet time already runs until \(end). It can only be made longer."
        case .noQuietTime: "No quiet time is running."
        case .quietCannotEnd(let end): "A quiet time can be ended only in its first minute. This one runs until \(end)."
        case .storage(let error): error.errorDescription
        }
    }
}
