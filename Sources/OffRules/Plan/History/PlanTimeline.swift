import Foundation
import OffFoundation

/// The rules of every Day: past, present and planned.
///
/// A Day takes its plan from an `EnforcedRuleSet` if one was recorded for it, and otherwise from the versions that had
/// taken effect by then. `plan(on:)` adds the `RetainedRules`, so no caller can see today looser than it has been.
package struct PlanTimeline: Equatable, Sendable {
    /// The versions and the break status by which one Day is judged.
    package struct DayRules: Hashable, Sendable {
        /// See `PlanVersionGraph.findStages`. Never empty.
        package let stages: [[Int]]
        let isBreak: Bool
        /// `nil` if no set was recorded for the Day.
        package let evidence: EnforcedRuleSet.Evidence?

        package var heads: [Int] { stages[stages.count - 1] }
    }

    /// Equal for two Days that have the same plan.
    package struct PlanKey: Hashable {
        let heads: [Int]
        let retainedOn: Day?
    }

    /// Those that are not superseded, in the order in which they take effect.
    package private(set) var versions: [PlanSnapshot] = []
    /// The breaks by start date.
    package let breaks: [BreakSnapshot]

    package let history: PlanVersions
    package let retainedRules: RetainedRules?
    private let ruleSets: [EnforcedRuleSet]
    private let answeredDays: Set<Day>
    private var recordedRules: [Day: [DayRules]] = [:]
    private var retainedPlans: [Day: PlanSnapshot] = [:]

    /// - Parameters:
    ///   - answeredDays: The Days whose check-in has an adherence. Only Days that have several `ruleSets` matter.
    ///   - now: `retainedRules` apply from its Day on, and a rule set applies once all its Days have ended. If it is
    ///     `nil`, every rule set applies and no retained rule does.
    package init(
        versions: [PlanSnapshot] = [], breaks: [BreakSnapshot] = [], ruleSets: [EnforcedRuleSet] = [],
        answeredDays: Set<Day> = [], retainedRules: RetainedRules? = nil, at now: Moment? = nil
    ) {
        history = PlanVersions(versions)
        self.versions = history.all.filter { !$0.isSuperseded }
        self.breaks = breaks.sorted { ($0.from, $0.id) < ($1.from, $1.id) }
        (self.ruleSets, self.answeredDays, self.retainedRules) = (ruleSets, answeredDays, retainedRules)
        for set in ruleSets where now.map({ set.through < $0.furthestDay }) ?? true {
            guard let stages = findStages(of: set) else { continue }
            let rules = DayRules(stages: stages, isBreak: set.isBreak, evidence: set.evidence)
            for day in set.days { recordedRules[day, default: []].append(rules) }
        }
        guard let now else { return }
        for entry in retainedRules?.entries ?? [] where entry.day >= now.day {
            retainedPlans[entry.day] = entry.apply(to: plan(on: entry.day), dayStart: now.dayStart)
        }
    }

    package var firstDay: Day? {
        (versions.prefix(1).map(\.effectiveFrom) + recordedRules.keys + retainedPlans.keys).min()
    }

    /// The earliest version that the person made in Off, and did not import from a habit tracker.
    package var firstOwnPlan: PlanSnapshot? {
        versions.first { $0.source == nil } ?? retainedPlans.min { $0.key < $1.key }?.value
    }

    /// The 28 Days before the first plan, with which later usage is compared.
    package var daysBeforeFirstPlan: ClosedRange<Day>? {
        firstOwnPlan.map { ($0.effectiveFrom - 28)...($0.effectiveFrom - 1) }
    }

    package func plan(on day: Day) -> PlanSnapshot? {
        retainedPlans[day] ?? history.resolvePlan(from: findHeads(on: day))
    }

    /// Returns the break that covers `day`. An imported habit's rest days apply only under that habit's plan.
    package func planBreak(on day: Day) -> BreakSnapshot? {
        guard retainedPlans[day] == nil else { return nil }
        guard let recorded = selectRecordedRules(on: day) else {
            return findOwnBreak(on: day) ?? findHabitBreak(on: day, heads: history.graph.findHeads(on: day))
        }
        guard recorded.isBreak else { return findHabitBreak(on: day, heads: recorded.heads) }
        return findOwnBreak(on: day) ?? BreakSnapshot(from: day, through: day)
    }

    package func hasBreak(in days: ClosedRange<Day>) -> Bool { days.contains { planBreak(on: $0) != nil } }

    /// Whether a plan is in force, one of its rules applies on `day`, and there is no break.
    package func isPlanDay(_ day: Day) -> Bool {
        plan(on: day)?.weekdays.contains(day.weekday) == true && planBreak(on: day) == nil
    }

    /// Returns the plan that replaces that of `today`. It looks two Days ahead, because a device in another zone can be
    /// one Day ahead.
    package func pendingPlan(after today: Day) -> PlanSnapshot? {
        guard makePlanKey(on: today) != makePlanKey(on: today + 2), let next = plan(on: today + 2),
            next.draft != plan(on: today)?.draft
        else { return nil }
        guard next.effectiveFrom <= today else { return next }
        return PlanSnapshot(next.draft, id: next.id, createdAt: next.createdAt, effectiveFrom: today + 1)
    }

    /// Returns the plan that the person last requested, which is the base of the next edit.
    package func latestDraft(at now: Moment) -> PlanDraft? {
        guard firstOwnPlan != nil else { return nil }
        let plans = [plan(on: now.furthestDay + 2), plan(on: now.furthestDay)].compactMap(\.self)
        return (plans.first { $0.source == nil } ?? plans.first)?.draft
    }

    /// Returns the plan of `today` and each later plan.
    package func versions(from today: Day) -> [PlanSnapshot] {
        let changeDays = history.graph.steps.map(\.day) + retainedPlans.keys.flatMap { [$0, $0 + 1] }
        return ([today] + Set(changeDays.filter { $0 > today }).sorted()).compactMap(plan(on:))
    }

    /// Whether `today` is the first Day of the first plan ever, or earlier. Every change then applies at once.
    package func isFirstDay(_ today: Day) -> Bool {
        [firstOwnPlan?.effectiveFrom, retainedRules?.firstPlanDay].allSatisfy { $0.map { $0 >= today } ?? true }
    }

    /// Returns the concurrent edits that lost, in the plan that `latestDraft` gives.
    package func findConflicts(at now: Moment) -> [PlanConflict] {
        history.findConflicts(from: history.graph.findHeads(on: now.furthestDay + 2))
    }

    package func makePlanKey(on day: Day) -> PlanKey {
        PlanKey(heads: findHeads(on: day), retainedOn: retainedPlans[day] == nil ? nil : day)
    }

    /// Returns this timeline after saving `changed` versions, each of which replaces any version with its id.
    package func applying(_ changed: [PlanSnapshot], at now: Moment) -> PlanTimeline {
        var all = history.all
        all.upsert(changed)
        return PlanTimeline(
            versions: all, breaks: breaks, ruleSets: ruleSets, answeredDays: answeredDays,
            retainedRules: isFirstDay(now.furthestDay) ? nil : retainedRules, at: now)
    }
}

// MARK: The rules of a completed Day

extension PlanTimeline {
    /// Returns `nil` if `day` has no plan.
    package func findRules(on day: Day) -> DayRules? {
        if let recorded = selectRecordedRules(on: day) { return recorded }
        let stages = history.graph.findStages(on: day)
        return stages.isEmpty ? nil : DayRules(stages: stages, isBreak: findOwnBreak(on: day) != nil, evidence: nil)
    }

    /// Returns the rules of each history that has the strongest evidence for `day`. There are several if devices with
    /// different plans were used on it.
    package func findAlternativeRules(on day: Day) -> [DayRules] {
        guard let recorded = recordedRules[day] else { return [findRules(on: day)].compactMap(\.self) }
        let planned = recorded.filter { isPlanDay(day, under: $0) }
        let candidates = planned.isEmpty ? recorded : planned
        let strongest = candidates.compactMap(\.evidence).min()
        return candidates.filter { $0.evidence == strongest }
    }

    /// Whether a set was recorded for `day`, even one that does not apply yet.
    package func hasRuleSet(on day: Day) -> Bool {
        ruleSets.contains { $0.days.contains(day) && findStages(of: $0) != nil }
    }

    /// Returns the record of the rules that `day` has now, or `nil` if it has no plan.
    package func makeRuleSet(on day: Day, evidence: EnforcedRuleSet.Evidence) -> EnforcedRuleSet? {
        findRules(on: day).map { rules in
            EnforcedRuleSet(
                from: day, through: day, stages: rules.stages.map { $0.map { history.all[$0].id } },
                isBreak: rules.isBreak, evidence: evidence)
        }
    }

    /// Returns `nil` if a version that `set` names is absent, as after an undo. Such a set has no effect.
    package func findStages(of set: EnforcedRuleSet) -> [[Int]]? {
        let stages = set.stages.map { $0.compactMap { history.graph.indexByID[$0] } }
        return stages.map(\.count) == set.stages.map(\.count) ? stages : nil
    }

    package func isBreak(_ day: Day, under rules: DayRules) -> Bool {
        rules.isBreak || findHabitBreak(on: day, heads: rules.heads) != nil
    }

    private func findHeads(on day: Day) -> [Int] {
        selectRecordedRules(on: day)?.heads ?? history.graph.findHeads(on: day)
    }

    /// Returns whether a check-in on `day` can change which rules the Day has.
    package func dependsOnAnswer(on day: Day) -> Bool { recordedRules[day]?.count ?? 0 > 1 }

    /// Returns the entry of `recordedRules[day]` that preserves the streak of each history. An answered Day stays a plan
    /// day, and an unanswered Day stays a rest day if it was one in a history that was in use that week.
    private func selectRecordedRules(on day: Day) -> DayRules? {
        guard let candidates = recordedRules[day], candidates.count > 1 else { return recordedRules[day]?.first }
        let isAnswered = answeredDays.contains(day)
        func rank(_ rules: DayRules) -> [Int] {
            let isPlanDay = isPlanDay(day, under: rules)
            let isAbandoned = rules.evidence == .absent && !rules.isBreak
            let preference = isAnswered ? [!isPlanDay] : [isAbandoned, isPlanDay]
            let evidence = [rules.evidence == .absent, rules.evidence != .sameDay, !rules.isBreak]
            return (preference + evidence).map { $0 ? 1 : 0 } + rules.stages.joined().reversed().map { -$0 }
        }
        return candidates.min { rank($0).lexicographicallyPrecedes(rank($1)) }
    }

    private func isPlanDay(_ day: Day, under rules: DayRules) -> Bool {
        history.resolvePlan(from: rules.heads)?.weekdays.contains(day.weekday) == true && !isBreak(day, under: rules)
    }

    private func findOwnBreak(on day: Day) -> BreakSnapshot? {
        breaks.first { $0.from <= day && day <= $0.through && $0.source == nil }
    }

    private func findHabitBreak(on day: Day, heads: [Int]) -> BreakSnapshot? {
        guard let head = heads.last, history.all[head].source != nil else { return nil }
        return breaks.first { $0.from <= day && day <= $0.through && $0.source != nil }
    }
}
