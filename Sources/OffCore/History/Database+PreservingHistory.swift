import Foundation
import OffFoundation
import OffStorage

extension Database {
    /// Runs `change`, and then saves what `HistoryPreserver` computes for it. Call it inside a transaction.
    /// - Parameter origin: The origin of the saved records. Those of an import are removed when it is undone.
    package func preservingHistory<Value>(
        cause: HistoryPreserver.Cause, origin: Origin = .own, at instant: Date, zone: TimeZone = SystemClock().zone,
        _ change: () throws -> Value
    ) throws -> Value {
        let (latestDay, pastZones) = try (loadLatestDay(), loadPastZones())
        let settings = try SQLiteSettingsStore(self).value(for: .days) ?? DaySettings()
        let now = DayCalendar(
            settings: settings, systemZone: zone, latestDay: latestDay, pastZones: pastZones, at: instant
        ).moment(at: instant)
        let preserver = HistoryPreserver(before: try loadHistoryRecords(at: now), cause: cause, at: now)
        let result = try change()

        // A restore replaces these tables, and the backup's would let the clock or the zone go back unnoticed.
        try execute("DELETE FROM latest_day")
        try latestDay.map(setLatestDay)
        try recordZone(of: pastZones.last.map { ($0.firstDay, $0.name) } ?? (now.day, zone.identifier))

        var preserved = try preserver.computeChange(after: loadHistoryRecords(at: now))
        for setting in preserved.writes.settings where !setting.isPortable { try save(setting) }
        for setting in preserved.removals.settings { try remove(setting) }
        for ruleSet in preserved.removals.ruleSets { try remove(ruleSet) }
        preserved.writes.settings.removeAll { !$0.isPortable }
        try add(preserved.writes, from: origin)
        return result
    }

    /// Loads the records that `HistoryPreserver` and `ClockCorrection` read.
    func loadHistoryRecords(at now: Moment) throws -> Records {
        var result = try loadPlanRecords()
        (result.settings, result.trials) = try (records(), records())
        (result.checkIns, result.watches) = try (records(), records())
        result.quietTimes = try records(where: "end_at > ?", now.instant)
        for day in [now.day - 1, now.day, now.day + 1, now.furthestDay].uniqued {
            result.usage += try records(on: day...day)
            result.urges += try records(on: day...day)
        }
        return result
    }
}

extension Records {
    /// The counterpart of `Database.preservingHistory` for the mock Stores.
    package mutating func preservingHistory(
        cause: HistoryPreserver.Cause, at instant: Date, _ change: (inout Records) throws -> Void
    ) throws {
        let now = DayCalendar(settings: daySettings, systemZone: SystemClock().zone).moment(at: instant)
        let preserver = HistoryPreserver(before: self, cause: cause, at: now)
        try change(&self)
        save(try preserver.computeChange(after: self))
    }
}
