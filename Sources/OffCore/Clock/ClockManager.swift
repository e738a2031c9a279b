import Foundation
import Observation
import OffFoundation
import OffRules
import OffStorage

/// Manages the day start and time zone, and provides the current `Moment`.
@MainActor @Observable
package final class ClockManager {
    /// The time for display, updated by `load` and `tick`. Actions must call `currentMoment()` instead.
    package private(set) var now: Moment
    /// The time, updated every second. Only countdowns should read it, because each update redraws its observers.
    package private(set) var second: Moment
    package private(set) var today: Day
    package private(set) var daySettings = DaySettings()
    /// What `confirm` would do, or why it would refuse. It is `nil` unless there is a `warning`.
    package private(set) var proposedCorrection: Result<ClockCorrection, ClockError>?
    package private(set) var error: ClockError?

    private var isBehind = false
    private let store: any SettingsStore
    private let clockStore: any ClockStore
    private let clock: any WallClock
    @ObservationIgnored private var latestDay: Day?
    @ObservationIgnored private var pastZones: [PastZone] = []
    @ObservationIgnored private var calendar: DayCalendar

    package init(store: any SettingsStore, clockStore: any ClockStore, clock: any WallClock) {
        let now = DayCalendar(zone: clock.zone).moment(at: clock.now)
        self.store = store
        self.clockStore = clockStore
        self.clock = clock
        self.now = now
        second = now
        today = now.day
        calendar = now.calendar
    }

    package var dayRule: DayRule { daySettings.rule(on: today) }
    package var pendingDayChange: DaySettings.Change? { daySettings.pendingChange(after: today) }

    /// Says so while the clock shows an earlier Day than one on which this device has saved something, and no
    /// change of zone explains it.
    package var warning: String? {
        guard isBehind else { return nil }
        return "This device’s clock shows \(today.nameWithYear), but Off was already used here on "
            + "\(now.furthestDay.nameWithYear). Nothing gets looser until that day is over."
    }

    package func currentMoment() -> Moment { calendar.moment(at: clock.now) }

    package var observedData: [ChangeSource] { [.setting(.days)] }

    package func load() {
        error = .catching(reloadState)
    }

    /// Updates `second`, and updates `now` if the minute has changed.
    package func tick() {
        let current = currentMoment()
        if current.instant.milliseconds / 1000 != second.instant.milliseconds / 1000 { second = current }
        guard (current.day, current.time) != (now.day, now.time) else { return }
        // A save since the last load may have increased `latestDay`.
        if current.day != now.day { latestDay = (try? clockStore.latestDay()) ?? latestDay }
        readClock()
    }

    /// Rebuilds `calendar` with the current system zone, and updates `now` and `today`.
    private func readClock() {
        calendar = makeCalendar(latestDay: latestDay)
        now = currentMoment()
        today = now.day
        isBehind = now.furthestDay > confirmedMoment.furthestDay
        clockStore.setSaveDay(today, in: clock.zone.identifier)
    }

    /// Applies `rule` from tomorrow, like a looser plan, because a new day start or zone could open a window early.
    @discardableResult
    package func changeDayRule(to rule: DayRule, plans: PlanTimeline) -> Bool {
        performChange {
            try rule.validate()
            let today = now.furthestDay
            var settings = daySettings
            settings.changes.removeAll { $0.effectiveFrom > today }
            if plans.isFirstDay(today) {
                settings = DaySettings(first: rule)
            } else if rule != settings.rule(on: today) {
                settings.changes.append(.init(effectiveFrom: today + 1, rule: rule))
            }
            try store.set(settings, for: .days, at: clock.now)
        }
    }

    /// Confirms that the clock is right now, after it was ahead.
    /// - Parameter deletesFutureRecords: Deletes the check-ins, moods, use and pauses that are dated after today,
    ///   instead of moving the check-ins and moods to today.
    /// - Returns: What was done, and the backup that was made first. `nil` if it failed.
    @discardableResult
    package func confirm(deletesFutureRecords: Bool = false) -> (correction: ClockCorrection, backup: URL?)? {
        var result: (correction: ClockCorrection, backup: URL?)?
        let isSaved = performChange {
            let now = confirmedMoment
            let preview = try makeCorrection(deletesFutureRecords: deletesFutureRecords, at: now)
            let backup = preview.changesRecords ? try clockStore.backUp(at: now.instant) : nil
            try clockStore.correct(today: now.day) {
                let correction = try makeCorrection(deletesFutureRecords: deletesFutureRecords, at: now)
                result = (correction, backup)
                return correction.change
            }
        }
        return isSaved ? result : nil
    }

    /// The present, if the latest Day of a save is ignored.
    private var confirmedMoment: Moment { makeCalendar(latestDay: nil).moment(at: clock.now) }

    private func makeCalendar(latestDay: Day?) -> DayCalendar {
        DayCalendar(
            settings: daySettings, systemZone: clock.zone, latestDay: latestDay, pastZones: pastZones, at: clock.now)
    }

    private func makeCorrection(deletesFutureRecords: Bool, at now: Moment) throws -> ClockCorrection {
        try ClockCorrection(
            clockStore.loadRecordsToCorrect(at: now), deletesFutureRecords: deletesFutureRecords, latestDay: latestDay,
            at: now)
    }

    private func performChange(_ write: () throws -> Void) -> Bool {
        error = .catching {
            try reloadState()
            try write()
            try reloadState()
        }
        return error == nil
    }

    private func reloadState() throws {
        daySettings = try store.value(for: .days) ?? DaySettings()
        latestDay = try clockStore.latestDay()
        pastZones = try clockStore.pastZones()
        readClock()
        proposedCorrection =
            isBehind
            ? Result { try makeCorrection(deletesFutureRecords: false, at: confirmedMoment) }.mapError {
                ClockError($0)
            }
            : nil
    }
}

extension SettingKey where Value == DaySettings {
    package static let days = portable("days")
}

extension Records {
    var daySettings: DaySettings { settings.first { $0.key == SettingKey.days.name }?.decoded() ?? DaySettings() }
}
