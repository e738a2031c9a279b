import OffFoundation

/// The adherence state of a Day under the plan in effect on it.
package enum DayState: String, CaseIterable, Codable, Sendable {
    case upcoming = "upcoming"
    case rest = "rest"
    case kept = "kept"
    case partly = "partly"
    case broken = "broken"
    case pending = "pending"
    case unknown = "unknown"

    package init(of day: Day, answers: CheckInDraft?, measured: UsageCompliance?, isPlanDay: Bool, today: Day) {
        switch answers?.adherence {
        case _ where day > today: self = .upcoming
        case _ where !isPlanDay: self = .rest
        case .yes: self = measured == .beyond && answers?.measurementWrong != true ? .partly : .kept
        case .partly: self = .partly
        case .no: self = .broken
        case nil: self = day >= today - 1 ? .pending : .unknown
        }
    }

    package var isAnswered: Bool { self == .kept || self == .partly || self == .broken }

    package var name: String {
        switch self {
        case .upcoming: "Still to come"
        case .rest: "Rest day"
        case .kept: "Kept"
        case .partly: "Partly kept"
        case .broken: "Not kept"
        case .pending: "Waiting for a check-in"
        case .unknown: "No check-in"
        }
    }
}

package struct DayStatus: Identifiable, Hashable, Sendable {
    package let day: Day
    package let state: DayState
    /// The measured result, or `nil` unless the Day is a watched plan day.
    package let measured: UsageCompliance?

    package var id: Day { day }

    /// Whether usage was within the plan but there is no answer. A browser cannot measure phone usage, so the Day is
    /// not yet kept.
    package var isUnconfirmed: Bool { measured == .within && (state == .pending || state == .unknown) }

    /// The state that the streak uses, with an unconfirmed Day treated as `pending`.
    var stateForStreak: DayState { isUnconfirmed ? .pending : state }

    package var name: String { isUnconfirmed ? "Within your plan, not yet confirmed" : state.name }
}
