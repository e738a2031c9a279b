import Foundation
import OffFoundation
import OffRules
import OffStorage

package enum UrgeOutcome: String, Codable, SQLRepresentable, Sendable {
    /// The pause was opened and not answered.
    case abandoned = "abandoned"
    case resisted = "resisted"
    case gaveIn = "gaveIn"
    /// The user confirmed a pause that a rule required. It counts as neither a pass nor a violation.
    case proceeded = "wentOn"
}

/// The record of one pause.
package struct UrgeSnapshot: Identifiable, Hashable, Codable, Sendable {
    package struct PassPeriod: Hashable, Codable, Sendable {
        package let start: Date
        package let end: Date

        private enum CodingKeys: String, CodingKey {
            case start = "start"
            case end = "end"
        }
    }

    package let id: RecordID
    package let at: Date
    package let day: Day
    /// The blocked app that triggered the pause, or `nil` for a pause opened from Home.
    package let app: AppOrSite?
    /// Has the semantics of `Target.isFeed`.
    package let feed: Bool?
    package internal(set) var need: UrgeNeed?
    package internal(set) var outcome: UrgeOutcome
    package internal(set) var pass: PassPeriod?
    /// The modification time, or `nil` if the record is unmodified.
    package internal(set) var updatedAt: Date?

    package init(
        id: RecordID = RecordID(), at: Date, day: Day, app: AppOrSite? = nil, feed: Bool? = nil, need: UrgeNeed? = nil,
        outcome: UrgeOutcome = .abandoned, pass: PassPeriod? = nil, updatedAt: Date? = nil
    ) {
        self.id = id
        self.at = at
        self.day = day
        self.app = app
        self.feed = feed
        self.need = need
        self.outcome = outcome
        self.pass = pass
        self.updatedAt = updatedAt
    }

    package var target: Target? { app.map { Target($0, isFeed: feed) } }

    /// Returns whether the pause is older than yesterday. An expired pause cannot grant a pass or have an active one.
    func isExpired(by today: Day) -> Bool { day < today - 1 }

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case at = "at"
        case day = "day"
        case app = "app"
        case feed = "feed"
        case need = "need"
        case outcome = "outcome"
        case pass = "pass"
        case updatedAt = "updatedAt"
    }
}
