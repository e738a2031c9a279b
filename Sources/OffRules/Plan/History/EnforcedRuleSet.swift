import Foundation
import OffFoundation

/// The plan versions that were in force on a range of Days, recorded when an incoming change would alter them.
///
/// It is immutable, and all its fields are its identity, so devices that record the same set hold one record.
package struct EnforcedRuleSet: Identifiable, Hashable, Sendable {
    /// How close the recording history's nearest check-in or watch was to these Days. The strongest sorts first.
    package enum Evidence: String, CaseIterable, Comparable, Codable, Sendable {
        case sameDay = "sameDay"
        case sameWeek = "sameWeek"
        case absent = "absent"

        package init(on day: Day, activeDays: Set<Day>) {
            let isNear = ((day - 7)...(day + 7)).contains(where: activeDays.contains)
            self = activeDays.contains(day) ? .sameDay : isNear ? .sameWeek : .absent
        }

        package static func < (lhs: Evidence, rhs: Evidence) -> Bool {
            lhs != rhs && (lhs == .sameDay || rhs == .absent)
        }
    }

    static let maximumDayCount = 366

    package let from: Day
    package var through: Day
    /// The ids of the heads after each change of plan during a Day, earliest first. Neither level is ever empty.
    package let stages: [[RecordID]]
    package let isBreak: Bool
    package let evidence: Evidence

    package init(from: Day, through: Day, stages: [[RecordID]], isBreak: Bool, evidence: Evidence) {
        self.from = from
        self.through = through
        self.stages = stages
        self.isBreak = isBreak
        self.evidence = evidence
    }

    package var id: Self { self }
    var days: ClosedRange<Day> { from...through }

    package var isValid: Bool {
        (0..<Self.maximumDayCount).contains(through - from) && !stages.isEmpty && !stages.contains([])
    }
}

extension EnforcedRuleSet: Codable {
    private enum CodingKeys: String, CodingKey {
        case from = "from"
        case through = "through"
        case stages = "stages"
        case evidence = "evidence"
        case isBreak = "break"
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        from = try fields.decode(Day.self, forKey: .from)
        through = try fields.decode(Day.self, forKey: .through)
        stages = try fields.decode([[RecordID]].self, forKey: .stages)
        isBreak = try fields.decode(Bool.self, forKey: .isBreak)
        evidence = try fields.decode(Evidence.self, forKey: .evidence)
        guard isValid else {
            throw decoder.makeError(
                "it must cover 1 to \(Self.maximumDayCount) days, and each stage must name a version")
        }
    }
}

extension [EnforcedRuleSet] {
    /// Joins sets of consecutive Days that are otherwise equal. The receiver must be in ascending order of Day.
    package func coalesced() -> [EnforcedRuleSet] {
        reduce(into: []) { sets, next in
            guard let last = sets.last, last.through + 1 == next.from,
                next.through - last.from < EnforcedRuleSet.maximumDayCount,
                (last.stages, last.isBreak, last.evidence) == (next.stages, next.isBreak, next.evidence)
            else { return sets.append(next) }
            sets[sets.count - 1].through = next.through
        }
    }
}
