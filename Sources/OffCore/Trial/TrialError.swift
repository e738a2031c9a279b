import OffFoundation
import OffRules

package enum TrialError: ManagerError, Equatable {
    case noPlan
    case invalidRule(PlanError)
    case trialRunning(through: Day)
    case noTrial
    case trialNotOver
    case storage(StorageError)

    package var code: String {
        switch self {
        case .noPlan: "noPlan"
        case .invalidRule(let error): error.code
        case .trialRunning: "trialRunning"
        case .noTrial: "noTrial"
        case .trialNotOver: "trialNotOver"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .noPlan: "A trial adds a rule to your plan on some days. Make a plan first."
        case .invalidRule(let error): error.errorDescription
        case .trialRunning(let last):
            "A trial already runs through \(last.nameWithYear), and only one runs at a time. Stop it first."
        case .noTrial: "No trial is running."
        case .trialNotOver: "No trial has just ended, so there is no rule to keep."
        case .storage(let error): error.errorDescription
        }
    }
}
