import Foundation
import OffFoundation

/// A randomised trial of one extra rule. Its Days are divided into pairs of two-Day periods. In each pair, one period
/// is randomly assigned as stricter and the other as usual.
package struct Trial: Identifiable, Hashable, Sendable {
    package enum Length: Int, CaseIterable, Sendable {
        case eightWeeks = 8
        case twelveWeeks = 12

        package var days: Int { rawValue * 7 }
        package var pairs: Int { days / Trial.daysPerPair }
    }

    package enum Kind: String, CaseIterable, Encodable, Sendable {
        case stricter = "stricter"
        case usual = "usual"
    }

    package enum State: String, Encodable, Sendable {
        case running = "running"
        case finished = "finished"
        case stopped = "stopped"
    }

    package static let ruleName = "Trial"
    static let daysPerPeriod = 2
    package static let daysPerPair = 4
    /// The time of day from which tomorrow's kind is disclosed.
    private static let disclosureTime = ClockTime(hour: 18)

    package let id: RecordID
    package let createdAt: Date
    package let from: Day
    package let length: Length
    package let measure: TrialMeasure
    package let rule: Rule
    /// The immutable random assignment, with one element per pair.
    package let stricterFirst: [Bool]
    package var stoppedFrom: Day?
    /// Whether an overlapping trial took precedence, so that this one applies on no Day.
    package var isSuperseded = false
    package var updatedAt: Date?

    package init(
        id: RecordID, createdAt: Date, from: Day, length: Length, measure: TrialMeasure, rule: Rule,
        stricterFirst: [Bool], stoppedFrom: Day? = nil, isSuperseded: Bool = false, updatedAt: Date? = nil
    ) {
        self.id = id
        self.createdAt = createdAt
        self.from = from
        self.length = length
        self.measure = measure
        self.rule = rule
        self.stricterFirst = stricterFirst
        self.stoppedFrom = stoppedFrom
        self.isSuperseded = isSuperseded
        self.updatedAt = updatedAt
    }

    /// The default rule, which blocks all of the plan's apps and sites for the whole Day.
    package static var standardRule: Rule {
        var rule = Rule(name: ruleName)
        rule.isWholePlan = true
        return rule
    }

    /// The Day after the last Day of the trial.
    package var end: Day { min(from + length.days, stoppedFrom ?? from + length.days) }
    package var days: Range<Day> { from..<end }

    /// Returns the kind assigned to `day`, or `nil` if `day` is outside the trial.
    package func kind(on day: Day) -> Kind? {
        guard from <= day, day < end else { return nil }
        let (pair, dayInPair) = (day - from).quotientAndRemainder(dividingBy: Self.daysPerPair)
        return stricterFirst[pair] == (dayInPair < Self.daysPerPeriod) ? .stricter : .usual
    }

    package func state(at now: Moment) -> State {
        if end < from + length.days, end <= max(from, now.furthestDay + 1) { return .stopped }
        return now.day < end ? .running : .finished
    }

    /// Returns the first Day whose kind is hidden from the user. Each period is disclosed on the preceding evening.
    package func firstBlindedDay(at now: Moment) -> Day? {
        let isEvening = now.time.minutes(since: now.dayStart) >= Self.disclosureTime.minutes(since: now.dayStart)
        let lastDisclosedDay = now.day + (isEvening ? 1 : 0)
        let next =
            lastDisclosedDay < from
            ? from : from + ((lastDisclosedDay - from) / Self.daysPerPeriod + 1) * Self.daysPerPeriod
        return next < end ? next : nil
    }

    /// Returns `rule` with a name that is unique in `plan`.
    package func rule(beside plan: PlanDraft) -> Rule {
        rule.renamed(rule.name == Rule.defaultName ? Self.ruleName : rule.name, beside: plan)
    }

    /// Returns `rule`, renamed for permanent addition to `plan`.
    package func permanentRule(in plan: PlanDraft) -> Rule {
        rule.renamed(rule.name == Self.ruleName ? "From my trial" : rule.name, beside: plan)
    }

    package func overlaps(_ other: Trial) -> Bool { max(from, other.from) < min(end, other.end) }

    package func hasDesign(of other: Trial) -> Bool {
        (from, length, measure, rule, stricterFirst)
            == (other.from, other.length, other.measure, other.rule, other.stricterFirst)
    }
}

extension Trial {
    /// Creates a trial with a random assignment drawn from `rng`.
    package init(
        id: RecordID = RecordID(), of rule: Rule, measure: TrialMeasure, length: Length, from: Day, createdAt: Date,
        rng: inout some RandomNumberGenerator
    ) {
        self.init(
            id: id, createdAt: createdAt, from: from, length: length, measure: measure, rule: rule,
            stricterFirst: (0..<length.pairs).map { _ in Bool.random(using: &rng) })
    }
}

extension Rule {
    func renamed(_ preferredName: String, beside plan: PlanDraft) -> Rule {
        var rule = self
        rule.name = preferredName.makeUniqueName(among: plan.rules.map(\.name), maximumLength: Self.nameLimit)
        return rule
    }
}

extension PlanDraft {
    /// Returns whether the plan's rules already block everything that `extra` would.
    package func alreadyEnforces(_ extra: Rule, dayStart: ClockTime) -> Bool {
        let extra = extra.renamed(extra.name, beside: self).resolved(among: rules)
        let planRules = resolvedRules
        let parts = extra.apps.map { ([$0], [Site]()) } + extra.sites.map { ([SocialApp](), [$0]) }
        return parts.allSatisfy { apps, sites in
            var part = extra
            (part.apps, part.sites, part.isWholePlan) = (apps, sites, false)
            if extra.hasLimit { (part.apps, part.sites) = (extra.apps, extra.sites) }
            return planRules.contains { $0.allowsNoAccess(forbiddenBy: part, dayStart: dayStart) }
        }
    }
}
