import Foundation
import Observation
import OffFoundation
import OffRules
import OffStorage

/// Owns the plan: its versions, the change that waits for tomorrow, conflicts and breaks.
@MainActor @Observable
package final class PlanManager {
    /// How many past Days `timeline` covers when it is loaded without its history.
    private static let recentDayCount = 8

    package private(set) var timeline = PlanTimeline()
    package private(set) var activePlan: PlanSnapshot?
    package private(set) var pendingPlan: PlanSnapshot?
    /// What the person last requested, which is the base of the next edit.
    package private(set) var latestDraft: PlanDraft?
    /// The versions that have taken effect, newest first.
    package private(set) var planHistory: [PlanSnapshot] = []
    package private(set) var error: PlanError?

    private let store: any PlanStore

    package init(store: any PlanStore) { self.store = store }

    package var hasPlan: Bool { timeline.firstOwnPlan != nil }
    package var breaks: [BreakSnapshot] { timeline.breaks.filter { $0.source == nil } }

    package var observedData: [ChangeSource] {
        [
            .records(PlanSnapshot.self), .records(BreakSnapshot.self), .records(EnforcedRuleSet.self),
            .setting(.retainedRules),

        ]
    }

    /// - Parameter includesHistory: If `false`, only recent Days are loaded, so the time does not grow with history.
    package func load(includesHistory: Bool = true, at now: Moment) {
        error = .catching { try reloadState(from: includesHistory ? nil : now.day - Self.recentDayCount, at: now) }
    }

    /// Returns the outcome that `save` would have, or throws its error, without writing.
    package func outcome(of draft: PlanDraft, editedFrom base: PlanDraft? = nil, at now: Moment) throws(PlanError)
        -> PlanOutcome
    {
        try PlanOutcome(saving: draft, editedFrom: base, in: timeline, at: now)
    }

    /// Starts the plan or changes it. Only what differs from `base`, or else from `latestDraft`, is changed.
    @discardableResult
    package func save(_ draft: PlanDraft, editedFrom base: PlanDraft? = nil, at now: Moment) -> Bool {
        let base = base ?? latestDraft
        return performChange(at: now) {
            $0.writes.plans = try outcome(of: draft, editedFrom: base, at: now).changedVersions
        }
    }

    /// Adds `site` to the rule `name`, which can only tighten the plan.
    @discardableResult
    package func add(_ site: Site, toRule name: String, at now: Moment) -> Bool {
        performChange(at: now) { change in
            guard var draft = latestDraft, var rule = draft.rule(named: name) else {
                throw PlanError.noSuchRule(name, among: latestDraft?.rules.map(\.name) ?? [])
            }
            guard !rule.exceptions.contains(where: { $0.includes(site) }) else { throw PlanError.siteIsExcepted(site) }
            rule.add(site)
            draft.set(rule, replacing: name)
            change.writes.plans = try outcome(of: draft, at: now).changedVersions
        }
    }

    /// Keeps today's plan in force after today.
    @discardableResult
    package func cancelPendingChange(at now: Moment) -> Bool {
        performChange(at: now) { change in
            var writer = PlanVersionWriter(timeline, at: now)
            writer.supersedePendingVersions()
            // Retained rules end with today unless a version contains them.
            if let retained = activePlan?.draft, pendingPlan != nil,
                retained != writer.resolveOwnPlan(on: now.furthestDay)
            {
                try retained.validate()
                writer.write(retained.numberingRetainedRules(), on: now.furthestDay)
            }
            guard !writer.changedVersions.isEmpty else { throw PlanError.noPendingChange }
            change.writes.plans = writer.changedVersions
        }
    }

    /// Keeps the current value of each conflict's part, and stops listing the conflict.
    /// - Parameter part: The part whose conflicts to dismiss, or `nil` for all.
    @discardableResult
    package func dismissConflicts(in part: PlanPart? = nil, at now: Moment) -> Bool {
        performChange(at: now) { change in
            let conflicts = timeline.findConflicts(at: now).filter { part == nil || $0.part == part }
            guard !conflicts.isEmpty else { throw PlanError.noConflict }
            var writer = PlanVersionWriter(timeline, at: now)
            let groups = Dictionary(grouping: conflicts) { max($0.effectiveFrom, now.furthestDay) }
            for (day, group) in groups.sorted(by: { $0.key < $1.key }) {
                guard let plan = writer.resolveOwnPlan(on: day) else { continue }
                writer.write(plan, on: day, reasserting: group.map(\.part))
            }
            change.writes.plans = writer.changedVersions
        }
    }

    /// Saves the value of the edit that lost. Like any edit, it waits for tomorrow if it is looser.
    @discardableResult
    package func accept(_ conflict: PlanConflict, at now: Moment) -> Bool {
        guard let latest = latestDraft else { return false }
        return save(latest.replacing(conflict.part, with: conflict.other), at: now)
    }

    @discardableResult
    package func addBreak(from: Day, through: Day, at now: Moment) -> Bool {
        performChange(at: now) { change in
            guard from > now.furthestDay else { throw PlanError.breakTooSoon }
            guard from <= through else { throw PlanError.breakEndsBeforeStart }
            guard through - from < BreakSnapshot.dayLimit else { throw PlanError.breakTooLong }
            if let other = breaks.first(where: { $0.from <= through && from <= $0.through }) {
                throw PlanError.breakOverlaps(from: other.from, through: other.through)
            }
            change.writes.breaks = [BreakSnapshot(from: from, through: through, updatedAt: now.instant)]
        }
    }

    /// Ends the break with `id`, and every other break over its first remaining Day, such as the same break made on
    /// another device. Days of these breaks that are over stay rest days.
    @discardableResult
    package func endBreak(id: RecordID, at now: Moment) -> Bool {
        performChange(at: now) { change in
            let today = now.furthestDay
            guard let selected = breaks.first(where: { $0.id == id && $0.through >= today }) else {
                throw PlanError.noSuchBreak
            }
            let firstDay = max(selected.from, today)
            for planBreak in breaks where planBreak.from <= firstDay && firstDay <= planBreak.through {
                guard planBreak.from < today else {
                    change.removals.breaks.append(planBreak)
                    continue
                }
                change.writes.breaks.append(
                    BreakSnapshot(
                        id: planBreak.id, from: planBreak.from, through: firstDay - 1,
                        updatedAt: now.instant.timestamp(after: planBreak.updatedAt)))
            }
        }
    }

    /// Saves the change that `build` makes. It reads before as well as after, because another process may have written.
    private func performChange(at now: Moment, _ build: (inout RecordChange) throws -> Void) -> Bool {
        error = .catching {
            defer { try? reloadState(at: now) }
            try store.transaction {
                try reloadState(at: now)
                var change = RecordChange()
                try build(&change)
                guard change != RecordChange() else { return }
                let checkInDays = try store.loadCheckInDays()
                try rejectIfClockIsBehind(change, checkInDays: checkInDays, at: now)
                // These Days are over if the clock is behind, and this change must not alter their rules.
                change.writes.ruleSets = checkInDays.filter { $0 > now.day && !timeline.hasRuleSet(on: $0) }
                    .compactMap {
                        timeline.makeRuleSet(on: $0, evidence: .sameDay)
                    }
                if timeline.isFirstDay(now.furthestDay), let retained = timeline.retainedRules {
                    change.removals.settings = [
                        try SettingSnapshot(.retainedRules, retained, updatedAt: now.instant)
                    ]
                }
                if try !store.hasSynced() { removeUnusedVersions(from: &change) }
                try store.save(change)
            }
        }
        return error == nil
    }

    /// A superseded version is kept only if it can have been in force on another device, or something refers to it.
    private func removeUnusedVersions(from change: inout RecordChange) {
        let remaining = timeline.history.all + change.writes.plans
        let referenced = Set(
            remaining.flatMap { $0.parentIDs ?? [] } + change.writes.ruleSets.flatMap { $0.stages.joined() })
        change.removals.plans = change.writes.plans.filter {
            $0.isSuperseded && !referenced.contains($0.id)
        }
        let removed = Set(change.removals.plans.map(\.id))
        change.writes.plans.removeAll { removed.contains($0.id) }
    }

    /// If the check-ins show that the clock is behind, the real Day is unknown. A change that loosens could
    /// then apply at once, and any change could alter the Days after `now.furthestDay`.
    private func rejectIfClockIsBehind(_ change: RecordChange, checkInDays: [Day], at now: Moment)
        throws(PlanError)
    {
        let canLoosen =
            change.writes.breaks.contains { $0.from > now.furthestDay }
            || change.writes.plans.contains { $0.effectiveFrom > now.furthestDay }
            || timeline.isFirstDay(now.furthestDay)
        let future = FutureCheckIns(among: checkInDays, after: canLoosen ? now.day : now.furthestDay)
        if future.showsClockIsBehind, let lastDay = future.days.last { throw .clockBehind(lastDay) }
    }

    private func reloadState(from firstDay: Day? = nil, at now: Moment) throws {
        timeline = try store.loadTimeline(from: firstDay, at: now)
        activePlan = timeline.plan(on: now.furthestDay)
        pendingPlan = timeline.pendingPlan(after: now.furthestDay)
        latestDraft = timeline.latestDraft(at: now)
        planHistory = timeline.versions.filter { $0.effectiveFrom <= now.furthestDay }.reversed()
    }
}
