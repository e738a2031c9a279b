import Foundation
import OffFoundation
import OffRules
import OffStorage

/// Computes what must be recorded so that incoming records alter neither a completed Day's rules nor loosen today's.
///
/// Sync, joining, import, restore and undo all pass through it. It adds records, and rewrites no version or break.
package struct HistoryPreserver {
    package enum Cause {
        case importFile
        case undo
        /// - Parameter isSynced: Whether sync will bring back the records that are newer than the backup.
        case restore(isSynced: Bool)
        /// - Parameters:
        ///   - activeDays: The Days of the incoming check-ins and watches.
        ///   - includesUndo: Whether another device has undone an import.
        case sync(activeDays: Set<Day>, includesUndo: Bool)
        /// - Parameters:
        ///   - remote: The timeline of the sync location, whose history is unrelated to this device's.
        ///   - plan: Which of the two plans continues.
        case join(remote: PlanTimeline, activeDays: Set<Day>, plan: PlanChoice)

        var undoesImport: Bool {
            switch self {
            case .undo, .sync(_, includesUndo: true): true
            default: false
            }
        }
    }

    private let before: Records
    private let oldTimeline: PlanTimeline
    private let activeDays: Set<Day>
    private let cause: Cause
    private let now: Moment
    private var today: Day { now.furthestDay }

    /// - Parameter before: The records before the change. Of use and pauses, only those around `now` are read.
    init(before: Records, cause: Cause, at now: Moment) {
        (self.before, self.cause, self.now) = (before, cause, now)
        oldTimeline = PlanTimeline(before, at: now)
        activeDays = before.activeDays
    }

    /// Returns the change to apply on top of `after`.
    func computeChange(after: Records) throws -> RecordChange {
        var after = after
        var change = RecordChange()
        change.writes.quietTimes = clampQuietTimes(in: after)
        change.writes.plans = selectContinuingPlan(in: after)
        after.apply(change.writes)
        let timeline = PlanTimeline(after, at: now)

        change.removals.ruleSets = after.ruleSets.filter {
            timeline.findStages(of: $0) == nil && oldTimeline.findStages(of: $0) != nil
        }
        // A person may remove their only plan at once.
        if cause.undoesImport, !timeline.versions.contains(where: { $0.source == nil }) {
            change.removals.settings = after.settings.filter { $0.key == SettingKey.retainedRules.name }
            return change
        }
        var ruleSets = recordCompletedDays(after: after)
        if let plan = oldTimeline.plan(on: today), plan.source == nil {
            change.writes.append(TodayCarryOver(before: before, after: after, cause: cause, now: now).makeRecords())
            if let retained = retainRules(in: after) {
                change.writes.settings.append(try SettingSnapshot(.retainedRules, retained, updatedAt: now.instant))
                if retained.entries.contains(where: { $0.day == today }) { ruleSets += recordToday(in: timeline) }
            }
        }
        let existing = Set(after.ruleSets)
        change.writes.ruleSets = ruleSets.uniqued.filter {
            !existing.contains($0) && timeline.findStages(of: $0) != nil
        }
        return change
    }

    private var incomingActiveDays: Set<Day>? {
        switch cause {
        case .sync(let days, _): days.subtracting(activeDays)
        case .join(_, let days, _): days
        case .importFile, .undo, .restore: nil
        }
    }
}

// MARK: Completed Days

extension HistoryPreserver {
    /// Returns a set for each completed Day whose rules the change alters. After a sync the incoming rules are recorded
    /// too, and `PlanTimeline` selects between the two.
    private func recordCompletedDays(after: Records) -> [EnforcedRuleSet] {
        var remote: PlanTimeline?
        switch cause {
        case .undo, .restore: return []
        case .join(let remoteTimeline, _, _): remote = remoteTimeline
        case .sync, .importFile: break
        }
        // If the clock is behind, the Days through the last check-in are over too.
        let future = FutureCheckIns(among: before.checkIns.map(\.day).sorted(), after: now.day)
        let endDay = future.showsClockIsBehind ? (future.days.last ?? now.day) + 1 : now.day
        let moment = now.calendar.moment(at: now.calendar.instant(of: now.dayStart, on: endDay))
        let (oldTimeline, timeline) = (PlanTimeline(before, at: moment), PlanTimeline(after, at: moment))
        let lastActiveDay = activeDays.max()
        guard let firstDay = [oldTimeline.firstDay, remote?.firstDay].compactMap(\.self).min(), firstDay < endDay
        else { return [] }
        let incomingDays = incomingActiveDays ?? after.activeDays.subtracting(activeDays)
        let answeredDays = Set(before.checkIns.filter { $0.adherence != nil }.map(\.day))
        var (localSets, incomingSets): ([EnforcedRuleSet], [EnforcedRuleSet]) = ([], [])

        for day in firstDay..<endDay {
            let result = timeline.makeRuleSet(on: day, evidence: .init(on: day, activeDays: incomingDays))
            let remoteSet = remote?.makeRuleSet(on: day, evidence: .init(on: day, activeDays: incomingDays))
            var localSet = oldTimeline.makeRuleSet(on: day, evidence: .init(on: day, activeDays: activeDays))
            // An imported habit has no rules of its own, so it yields to a plan that was in use.
            if oldTimeline.plan(on: day)?.source != nil, (remoteSet ?? result)?.evidence != .absent,
                !answeredDays.contains(day) || incomingDays.contains(day)
            {
                localSet = nil
            }
            if let remoteSet {
                guard [localSet, remoteSet].contains(where: { $0?.isAltered(in: result) == true }) else { continue }
                localSets += [localSet].compactMap(\.self)
                incomingSets.append(remoteSet)
                continue
            }
            guard let localSet, localSet.isAltered(in: result) else { continue }
            let isRecorded = timeline.findRules(on: day)?.evidence != nil
            // A break that arrives late still covers the Days that have no answer.
            if result?.isBreak == true, !answeredDays.contains(day) { continue }
            if case .sync = cause {
                let wasInUse = lastActiveDay.map { $0 >= day } == true
                let losesRestDay = !oldTimeline.isPlanDay(day) && timeline.isPlanDay(day)
                guard wasInUse || (losesRestDay && !(isRecorded && localSet.evidence == .absent)) else { continue }
                if let result, !isRecorded, result.evidence != .absent { incomingSets.append(result) }
            }
            localSets.append(localSet)
        }
        return localSets.coalesced() + incomingSets.coalesced()
    }

    /// Returns the sets by which today is judged once it is over.
    private func recordToday(in timeline: PlanTimeline) -> [EnforcedRuleSet] {
        let timelines = incomingActiveDays == nil ? [oldTimeline] : [oldTimeline, timeline]
        return oldTimeline.isPlanDay(today)
            ? timelines.compactMap { $0.makeRuleSet(on: today, evidence: .sameDay) } : []
    }
}

// MARK: Today

extension HistoryPreserver {
    /// Returns the rules that were in force and that `after` lacks, or `nil` if the stored `RetainedRules` suffice.
    private func retainRules(in after: Records) -> RetainedRules? {
        guard let firstPlanDay = oldTimeline.firstOwnPlan?.effectiveFrom else { return nil }
        let timeline = PlanTimeline(after, at: now)
        var retained = after.retainedRules ?? RetainedRules(firstPlanDay: firstPlanDay)
        retained.entries.removeAll { $0.day < now.day }
        var isChanged = false
        for day in [now.day, today].uniqued where oldTimeline.planBreak(on: day) == nil {
            guard let old = oldTimeline.plan(on: day) else { continue }
            let current = timeline.plan(on: day)?.draft
            var required = oldTimeline.isFirstDay(today) ? current ?? old.draft : old.draft
            for plan in findConcurrentPlans(on: day, in: timeline, after: after) {
                required = required.retainingRules(of: plan, on: day, dayStart: now.dayStart)
            }
            if oldTimeline.isFirstDay(today), current == nil { continue }
            let union = current?.retainingRules(of: required, on: day, dayStart: now.dayStart)
            guard union != current || current == nil || timeline.planBreak(on: day) != nil else { continue }
            retained.entries.removeAll { $0.day == day }
            retained.entries.append(.init(old, rules: required.rules, day: day))
            isChanged = true
        }
        let losesFirstDay = timeline.isFirstDay(today) && !oldTimeline.isFirstDay(today)
        return isChanged || losesFirstDay ? retained : nil
    }

    /// Returns the other rules that have been in force on `day`, as plans: edits that lost a merge, the plan that lost
    /// when joining, and the rule of a trial that the change ends.
    private func findConcurrentPlans(on day: Day, in timeline: PlanTimeline, after: Records) -> [PlanDraft] {
        let findConflicts = { (timeline: PlanTimeline) in
            timeline.history.findConflicts(from: timeline.history.graph.findHeads(on: day))
        }
        let known = Set(findConflicts(oldTimeline).map(\.id))
        var rules = findConflicts(timeline).filter { !known.contains($0.id) }.compactMap { conflict -> Rule? in
            if case .rule(let rule) = conflict.other { rule.resolved(among: conflict.version.rules) } else { nil }
        }
        let trialRules = [(oldTimeline, before), (timeline, after)].map {
            Gate(timeline: $0, trials: Trials($1.trials)).trialRule(on: day)
        }
        if let rule = trialRules[0], !rule.days.isEmpty, rule != trialRules[1] { rules.append(rule) }
        var plans = rules.map { PlanDraft(firstRule: $0) }
        if case .join(let remote, _, _) = cause, remote.isPlanDay(day), let plan = remote.plan(on: day) {
            plans.append(plan.draft)
        }
        return plans
    }

    /// Limits each incoming quiet time to end within 24 hours of now, or of its start if that is days ahead.
    private func clampQuietTimes(in after: Records) -> [QuietTime] {
        let checkInDays = before.checkIns.map(\.day) + (incomingActiveDays ?? [])
        guard !FutureCheckIns(among: checkInDays.sorted(), after: today).showsClockIsBehind else { return [] }
        let existing = before.quietTimes.byID
        return after.quietTimes.filter { existing[$0.id] != $0 }.compactMap { $0.clamped(arrivingAt: now.instant) }
    }
}

// MARK: The plan that continues

extension HistoryPreserver {
    /// Returns the versions that make the selected plan continue after joining, or the restored one after the next sync.
    private func selectContinuingPlan(in after: Records) -> [PlanSnapshot] {
        var writer = PlanVersionWriter(PlanTimeline(after), at: now)
        switch cause {
        case .join(let remote, _, let choice):
            let candidates = choice == .local ? [oldTimeline, remote] : [remote, oldTimeline]
            let selected = PlanVersionWriter(candidates.first { $0.firstOwnPlan != nil } ?? remote, at: now)
            for day in today...(today + 2) {
                if let plan = selected.resolveOwnPlan(on: day) { writer.writeComplete(plan, on: day) }
            }
        case .restore(isSynced: true):
            guard let restored = writer.resolveOwnPlan(on: today),
                let replaced = PlanVersionWriter(oldTimeline, at: now).resolveOwnPlan(on: today)
            else { break }
            let pendingParts = writer.resolveOwnPlan(on: today + 2).map(restored.findChangedParts(in:)) ?? []
            let parts = restored.parts.filter { restored[$0] != replaced[$0] && !pendingParts.contains($0) }
            writer.write(restored, on: today, reasserting: parts, after: oldTimeline.history)
        default:
            break
        }
        return writer.changedVersions
    }
}

extension EnforcedRuleSet {
    /// Whether the Day would be judged differently under `other`. Earlier stages matter only for a Day with use.
    fileprivate func isAltered(in other: EnforcedRuleSet?) -> Bool {
        guard let other, isBreak == other.isBreak, stages.last == other.stages.last else { return true }
        return evidence == .sameDay && stages != other.stages
    }
}

extension Records {
    /// The Days on which this history was in use: those with a check-in or a watch.
    fileprivate var activeDays: Set<Day> { Set(checkIns.map(\.day) + watches.map(\.day)) }
}
