import OffFoundation
import OffShield

package enum ShieldError: ManagerError, Equatable {
    case screenTimeNotAllowed(reason: String)
    case selectionLimitExceeded
    case pickedTwice(other: String)
    case shieldsNotSet(reason: String)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .screenTimeNotAllowed: "screenTimeNotAllowed"
        case .selectionLimitExceeded: "tooManyPicked"
        case .pickedTwice: "pickedTwice"
        case .shieldsNotSet: "shieldsNotSet"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .screenTimeNotAllowed(let reason): "iOS did not let Off use Screen Time. \(reason)"
        case .selectionLimitExceeded:
            "iOS shields \(Shields.limit) apps and \(Shields.limit) sites at most. Pick single apps, not a category."
        case .pickedTwice(let other): "You have already picked one of these as \(other)."
        case .shieldsNotSet(let reason): "Off could not hand your plan to iOS, so the shields may be wrong. \(reason)"
        case .storage(let error): error.errorDescription
        }
    }
}
