import Foundation

/// The start time and time zone of a Day.
package struct DayRule: Hashable, Codable, Sendable {
    package static let allowedStarts = ClockTime(hour: 0)...ClockTime(hour: 6)

    package var dayStart: ClockTime
    /// An IANA zone identifier, or `nil` for the system zone.
    package var zone: String?

    package init(dayStart: ClockTime = ClockTime(hour: 4), zone: String? = nil) {
        self.dayStart = dayStart
        self.zone = zone
    }

    private enum CodingKeys: String, CodingKey {
        case dayStart = "dayStart"
        case zone = "zone"
    }
}

/// The initial `DayRule` and its changes, each effective from a given Day.
package struct DaySettings: Hashable, Codable, Sendable {
    package struct Change: Hashable, Codable, Sendable {
        package let effectiveFrom: Day
        package let rule: DayRule

        package init(effectiveFrom: Day, rule: DayRule) {
            self.effectiveFrom = effectiveFrom
            self.rule = rule
        }

        private enum CodingKeys: String, CodingKey {
            case effectiveFrom = "effectiveFrom"
            case rule = "rule"
        }
    }

    package var first = DayRule()
    /// The changes in chronological order.
    package var changes: [Change] = []

    package init(first: DayRule = DayRule(), changes: [Change] = []) {
        self.first = first
        self.changes = changes
    }

    package func rule(on day: Day) -> DayRule { changes.last { $0.effectiveFrom <= day }?.rule ?? first }
    package func pendingChange(after today: Day) -> Change? { changes.last { $0.effectiveFrom > today } }

    private enum CodingKeys: String, CodingKey {
        case first = "first"
        case changes = "changes"
    }
}
