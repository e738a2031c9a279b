import Foundation
import OffFoundation
import OffRules
import OffStorage

/// The records of today that a restore, import or undo must not take away, because the gate counts them: use, passes,
/// quiet times and the Day's boundaries. Sync takes none away, apart from the use of an undone import.
struct TodayCarryOver {
    let before: Records
    let after: Records
    let cause: HistoryPreserver.Cause
    let now: Moment

    private var today: Day { now.furthestDay }

    /// Returns the records to write on top of `after`.
    func makeRecords() -> Records {
        var records = Records()
        switch cause {
        case .sync(_, includesUndo: false), .join:
            return records
        case .undo, .sync:
            let gate = Gate(timeline: PlanTimeline(before, at: now), trials: Trials(before.trials))
            records.usage = gate.rules(at: now).filter(\.hasLimit).flatMap(removedUsage.covered(by:)).uniqued
        case .importFile, .restore:
            let watches = after.watches.byID
            records.usage = removedUsage
            records.watches = before.watches.filter { $0.day == today && watches[$0.id] != $0 }
        }
        if case .sync = cause { return records }
        records.settings = deferDayRule()
        records.urges = preservePasses()
        records.quietTimes = preserveQuietTimes()
        records.trials = preserveRunningTrial()
        return records
    }

    private var removedUsage: [UsageInterval] {
        let remaining = Set(after.usage.map(\.id))
        return before.usage.filter { $0.day == today && !remaining.contains($0.id) }
    }

    /// Another day start or zone could begin a new Day, so it takes effect tomorrow.
    private func deferDayRule() -> [SettingSnapshot] {
        var days = before.daySettings
        guard after.daySettings.rule(on: today) != days.rule(on: today), !PlanTimeline(before).isFirstDay(today) else {
            return []
        }
        // A new timestamp would override a later change on another device.
        if case .restore(isSynced: true) = cause,
            let own = before.settings.first(where: { $0.key == SettingKey.days.name })
        {
            return [own]
        }
        days.changes.removeAll { $0.effectiveFrom > today }
        days.changes.append(.init(effectiveFrom: today + 1, rule: after.daySettings.rule(on: today + 1)))
        let timestamp = now.instant.timestamp(after: after.settings.map(\.updatedAt).max())
        return [try? SettingSnapshot(.days, days, updatedAt: timestamp)].compactMap(\.self)
    }

    /// Today's passes stay spent, and a pass from a file ends now.
    private func preservePasses() -> [UrgeSnapshot] {
        let (oldUrges, newUrges) = (before.urges.byID, after.urges.byID)
        var urges: [UrgeSnapshot] = []
        for var urge in before.urges where urge.day >= now.day && urge.pass != nil {
            guard newUrges[urge.id]?.pass != urge.pass else { continue }
            if let other = newUrges[urge.id] { urge.updatedAt = now.instant.timestamp(after: other.changedAt) }
            urges.append(urge)
        }
        for var urge in after.urges where oldUrges[urge.id]?.pass == nil {
            guard let pass = urge.pass, pass.end > now.instant, pass.start < pass.end else { continue }
            urge.pass = .init(start: pass.start, end: max(pass.start, now.instant))
            urge.updatedAt = now.instant.timestamp(after: urge.changedAt)
            urges.append(urge)
        }
        return urges
    }

    /// A running quiet time keeps its length.
    private func preserveQuietTimes() -> [QuietTime] {
        let remaining = after.quietTimes.byID
        return before.quietTimes.compactMap { quietTime in
            let other = remaining[quietTime.id]
            guard quietTime.adjusted(at: now)?.isRunning(at: now.instant) == true,
                other.map({ $0.end < quietTime.end || $0.start > quietTime.start }) ?? true
            else { return nil }
            var preserved = quietTime
            preserved.updatedAt = now.instant.timestamp(after: other?.changedAt)
            return preserved
        }
    }

    /// An imported trial yields to the running one, even if it was started earlier.
    private func preserveRunningTrial() -> [Trial] {
        guard case .importFile = cause, let running = Trials(before.trials).trial(on: today) else { return [] }
        let existing = before.trials.byID
        return after.trials.filter { existing[$0.id] == nil && !$0.isSuperseded && $0.overlaps(running) }.map {
            var trial = $0
            (trial.isSuperseded, trial.updatedAt) = (true, now.instant.timestamp(after: trial.changedAt))
            return trial
        }
    }
}
