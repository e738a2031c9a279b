import OffFoundation
import OffRules

package enum UrgeError: ManagerError, Equatable {
    case noSuchPause
    case pauseEnded
    case invalidReturnAddress(String)
    case notCovered
    case notAtBlockedSite
    case strictPlan
    case noPassesLeft(rule: String)
    case quietTime
    case passRequired
    case passTooSoon(secondsLeft: Int)
    case invalidPassLength(Int)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .noSuchPause: "noSuchPause"
        case .pauseEnded: "pauseEnded"
        case .invalidReturnAddress: "invalidReturnAddress"
        case .notCovered: "notCovered"
        case .notAtBlockedSite: "notAtBlockedSite"
        case .strictPlan: "strictPlan"
        case .noPassesLeft: "noPassesLeft"
        case .quietTime: "quietTime"
        case .passRequired: "notOnlyAPause"
        case .passTooSoon: "passTooSoon"
        case .invalidPassLength: "invalidPassLength"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .noSuchPause: "Off has no record of that pause. Open a new one."
        case .pauseEnded: "This pause has already ended. Open the site again for a new one."
        case .invalidReturnAddress(let text): "\(text.quoted) is not an http or https address, so Off will not open it."
        case .notCovered: "This link is for a site that your plan does not cover, so Off will not open it."
        case .notAtBlockedSite: "A pass is for an app in your plan, and this pause was not opened by one."
        case .strictPlan: "A strict rule closes this, so there is no pass."
        case .noPassesLeft(let rule): "Today’s passes for \(rule.quoted) are used up."
        case .quietTime: "A quiet time is running, and it grants no pass."
        case .passRequired: "Your plan closes this now, so going on takes a pass."
        case .passTooSoon(let seconds): "Wait \(seconds.counting("more second")) before you go on."
        case .invalidPassLength(let minutes):
            "A pass lasts \(Pass.lengths.map(String.init).listed(with: "or")) minutes, not \(minutes)."
        case .storage(let error): error.errorDescription
        }
    }
}
