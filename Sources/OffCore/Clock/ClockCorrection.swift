import Foundation
import OffFoundation
import OffRules
import OffStorage

/// What confirming the clock does to the records that a clock that was ahead has dated.
package struct ClockCorrection: Equatable, Sendable {
    /// The Days of the check-ins and moods that move to today or are deleted, in ascending order.
    package private(set) var checkInDays: [Day] = []
    /// The first Days of the plan versions that are superseded. The last version is saved again as an edit made now.
    package private(set) var planDays: [Day] = []
    /// The first Day of a trial that is cancelled, and that starts again tomorrow if it can.
    package private(set) var trialDay: Day?
    /// How many quiet times are moved to start now.
    package private(set) var quietTimeCount = 0
    package let deletesFutureRecords: Bool

    private(set) var change = RecordChange()

    /// - Parameters:
    ///   - records: All plan records, settings, trials and check-ins, and the other records from `now` on.
    ///   - latestDay: The latest Day on which this device saved a record.
    ///   - now: The present, in a calendar that ignores `latestDay`.
    /// - Throws: `clockBehind` if the check-ins show that the clock is behind now.
    init(_ records: Records, deletesFutureRecords: Bool, latestDay: Day?, at now: Moment) throws(ClockError) {
        self.deletesFutureRecords = deletesFutureRecords
        let today = now.furthestDay
        // A record of tomorrow comes from a device in a zone that is ahead, unless this device has been there itself.
        let lastValidDay = latestDay.map { $0 > today } == true ? today : today + 1
        let future = FutureCheckIns(among: records.checkIns.map(\.day).sorted(), after: lastValidDay)
        if future.showsClockIsBehind || (future.followsToday && !deletesFutureRecords), let lastDay = future.days.last {
            throw .clockBehind(checkInCount: future.days.count, lastDay: lastDay)
        }
        correctCheckIns(in: records, after: lastValidDay, at: now)
        correctQuietTimes(in: records, at: now)
        discardFutureRules(in: records, at: now)
        var corrected = records
        corrected.save(change)
        correctTrial(in: records, plans: correctPlan(in: corrected, at: now), at: now)
    }

    /// Whether any of the person's records is superseded, so that a backup must be made first.
    package var changesRecords: Bool {
        !checkInDays.isEmpty || !planDays.isEmpty || trialDay != nil || quietTimeCount > 0
            || !change.removals.usage.isEmpty || !change.removals.urges.isEmpty || !change.removals.watches.isEmpty
    }

    private mutating func correctCheckIns(in records: Records, after lastValidDay: Day, at now: Moment) {
        let checkIns = records.checkIns.filter { $0.day > lastValidDay }.sorted { $0.day < $1.day }
        let moods = records.moods.filter { $0.day > lastValidDay && $0.isOwn }.sorted { $0.day < $1.day }
        (change.removals.checkIns, change.removals.moods) = (checkIns, moods)
        checkInDays = Set(checkIns.map(\.day) + moods.map(\.day)).sorted()
        guard !deletesFutureRecords else {
            change.removals.usage = records.usage.filter { $0.day > lastValidDay }
            change.removals.urges = records.urges.filter { $0.day > lastValidDay }
            change.removals.watches = records.watches.filter { $0.day > lastValidDay }
            return
        }
        var merged = records.checkIns.first { $0.day == now.day }
        for checkIn in checkIns {
            let timestamp = now.instant.timestamp(after: merged?.updatedAt)
            let moved = CheckInSnapshot(checkIn.draft, day: now.day, updatedAt: timestamp)
            merged = merged.map { (try? $0.merged(with: moved)) ?? $0 } ?? moved
        }
        if let merged, !checkIns.isEmpty { change.writes.checkIns = [merged] }
        if let mood = moods.last {
            change.writes.moods = [
                MoodSnapshot(day: now.day, value: mood.value, source: mood.source, updatedAt: now.instant)
            ]
        }
    }

    /// A quiet time starts when it is created, so one that starts later was dated by the wrong clock.
    private mutating func correctQuietTimes(in records: Records, at now: Moment) {
        change.writes.quietTimes = records.quietTimes.filter { $0.start > now.instant + QuietTime.gracePeriodSeconds }
            .map {
                let length = min($0.end.timeIntervalSince($0.start), QuietTime.maximumLength)
                return QuietTime(
                    id: $0.id, start: now.instant - QuietTime.gracePeriodSeconds,
                    end: now.instant + max(0, length - QuietTime.gracePeriodSeconds),
                    updatedAt: now.instant.timestamp(after: $0.changedAt))
            }
        quietTimeCount = change.writes.quietTimes.count
    }

    /// Rule sets and retained rules that were written for Days after today bind nothing.
    private mutating func discardFutureRules(in records: Records, at now: Moment) {
        let today = now.furthestDay
        for set in records.ruleSets where set.through > today {
            change.removals.ruleSets.append(set)
            var completed = set
            completed.through = now.day - 1
            if completed.from <= completed.through { change.writes.ruleSets.append(completed) }
        }
        guard var retained = records.retainedRules else { return }
        retained.entries.removeAll { $0.day > today }
        change.writes.settings = [try? SettingSnapshot(.retainedRules, retained, updatedAt: now.instant)]
            .compactMap(\.self)
    }

    /// Returns the timeline after the correction.
    private mutating func correctPlan(in records: Records, at now: Moment) -> PlanTimeline {
        let timeline = PlanTimeline(records, at: now)
        var writer = PlanVersionWriter(timeline, at: now)
        let requested = writer.resolveOwnPlan(on: Day.all.upperBound)
        writer.supersedeVersions { $0.effectiveFrom > now.furthestDay + 1 }
        guard let requested, !writer.changedVersions.isEmpty else { return timeline }
        planDays = writer.changedVersions.map(\.effectiveFrom).uniqued
        change.writes.plans = writer.changedVersions
        let outcome = try? PlanOutcome(saving: requested, in: timeline.applying(change.writes.plans, at: now), at: now)
        change.writes.plans.upsert(outcome?.changedVersions ?? [])
        return timeline.applying(change.writes.plans, at: now)
    }

    /// The new trial has a new draw. It is not started if another is running, or its rule no longer fits the plan.
    private mutating func correctTrial(in records: Records, plans: PlanTimeline, at now: Moment) {
        let trials = Trials(records.trials)
        guard let trial = trials.effective.last, trial.from > now.furthestDay + 2, trial.stoppedFrom == nil else {
            return
        }
        trialDay = trial.from
        change.writes.trials = trials.makeStopRecords(for: trial, at: now)
        var remaining = records.trials
        remaining.upsert(change.writes.trials)
        let restarted = try? Trials(remaining).makeTrial(
            trial.rule, measure: trial.measure, length: trial.length, plans: plans, at: now)
        change.writes.trials += [restarted].compactMap(\.self)
    }
}

extension ClockCorrection {
    /// One sentence for each kind of record that confirming supersedes.
    package var effects: [String] {
        let checkIns = checkInDays.map(\.nameWithYear).listed()
        let sentences: [String?] = [
            checkInDays.isEmpty
                ? nil
                : deletesFutureRecords
                    ? "What you entered for \(checkIns) is deleted."
                    : "What you entered for \(checkIns) moves to today.",
            planDays.isEmpty
                ? nil : "Your change of plan for \(planDays.map(\.nameWithYear).listed()) is made again as of today.",
            trialDay.map {
                "Your trial from \($0.nameWithYear) is cancelled. It starts again tomorrow, unless another is running."
            },
            quietTimeCount == 0 ? nil : "A quiet time that was dated ahead starts now, and keeps its length.",
        ]
        return sentences.compactMap(\.self)
    }
}
