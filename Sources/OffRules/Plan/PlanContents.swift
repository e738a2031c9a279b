import Foundation
import OffFoundation
import Synchronization

/// The contents of a plan version. Stored rules are decoded on first use, because most old versions are never read.
package final class PlanContents: Hashable, Sendable {
    package struct Encoded: Equatable, Sendable {
        package let name: String
        package let rulesJSON: String
        package let reason: String
        package let replacement: String

        package init(name: String, rulesJSON: String, reason: String, replacement: String) {
            self.name = name
            self.rulesJSON = rulesJSON
            self.reason = reason
            self.replacement = replacement
        }

        /// Returns `nil` if `rulesJSON` is not a list of one or more rules.
        package func decode() -> PlanDraft? {
            guard let rules = try? JSONDecoder.off().decode([Rule].self, from: Data(rulesJSON.utf8)),
                let first = rules.first
            else { return nil }
            return PlanDraft(
                name: name, firstRule: first, otherRules: Array(rules.dropFirst()), reason: reason,
                replacement: replacement)
        }
    }

    let weekdays: WeekdaySet
    private let encoded: Encoded?
    private let decoded: Mutex<PlanDraft?>

    package init(_ draft: PlanDraft) {
        weekdays = WeekdaySet(draft.days)
        encoded = nil
        decoded = Mutex(draft)
    }

    package init(_ encoded: Encoded, weekdays: WeekdaySet) {
        self.weekdays = weekdays
        self.encoded = encoded
        decoded = Mutex(nil)
    }

    /// Damaged rules give a plan that covers nothing. `Database.verify`, which runs with each backup, reports them.
    var draft: PlanDraft {
        decoded.withLock { cached in
            let draft = cached ?? encoded?.decode() ?? PlanDraft()
            cached = draft
            return draft
        }
    }

    package static func == (lhs: PlanContents, rhs: PlanContents) -> Bool {
        lhs === rhs || (lhs.encoded != nil && lhs.encoded == rhs.encoded) || lhs.draft == rhs.draft
    }

    package func hash(into hasher: inout Hasher) { hasher.combine(weekdays) }
}

/// A set of weekdays as a bit mask, in which Monday is bit 0.
package struct WeekdaySet: RawRepresentable, Hashable, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }
    init(_ weekdays: Set<Weekday>) { rawValue = weekdays.reduce(0) { $0 | 1 << $1.index } }

    func contains(_ weekday: Weekday) -> Bool { rawValue & (1 << weekday.index) != 0 }
}
