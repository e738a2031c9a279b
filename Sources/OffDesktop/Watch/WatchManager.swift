import Foundation
import Observation
import OffCore
import OffFoundation
import OffRules
import OffStorage

/// Manages the watched Days and each Day's usage summary.
@MainActor @Observable
package final class WatchManager {
    package nonisolated static let reportLimit = 4000
    /// The last enforced Day of each extension that has requested disconnection, by device id.
    private static let lastDaysKey = SettingKey<[String: Day]>.device("guardLastDays")

    /// The summaries of all watched Days, today and the previous seven Days, oldest first.
    package private(set) var usageSummaries: [DayUsageSummary] = []
    package private(set) var usageEstimate: UsageEstimate?
    package private(set) var error: WatchError?

    private var lastDays: [String: Day] = [:]
    private let store: any WatchStore
    private let settings: any SettingsStore

    package init(store: any WatchStore, settings: any SettingsStore) {
        self.store = store
        self.settings = settings
    }

    package var watchedDays: Set<Day> { Set(usageSummaries.lazy.filter(\.isWatched).map(\.day)) }

    package func usageSummary(of day: Day) -> DayUsageSummary? { usageSummaries.last { $0.day == day } }

    /// Returns whether `device` requested disconnection and its last Day is before `today`.
    package func isDisconnected(_ device: DeviceSnapshot, today: Day) -> Bool {
        lastDays[device.id.description].map { $0 < today } ?? false
    }

    package var observedData: [ChangeSource] {
        [.records(Watch.self), .setting(Self.lastDaysKey)] + UsageEstimate.changeSources
    }

    package func load(at now: Moment) {
        error = .catching {
            let recentDays = (now.day - 7)...now.day
            let summarizer = DayUsageSummarizer(try store.records(for: recentDays), calendar: now.calendar)
            let older = try store.usageSummaries(before: recentDays.lowerBound) {
                DayUsageSummarizer($0, calendar: now.calendar).watchedSummaries
            }
            usageSummaries = older + recentDays.map(summarizer.usageSummary(of:))
            usageEstimate = try settings.readUsageEstimate(calendar: now.calendar)
            lastDays = try settings.value(for: Self.lastDaysKey) ?? [:]
        }
    }

    /// Records that `device` measured usage on `days`. Returns whether any watch changed.
    package func recordWatchedDays(
        _ days: [Day], by device: DeviceSnapshot, as source: UsageReport.Source, at now: Moment
    ) -> Bool {
        var savedWatches: [Watch] = []
        error = .catching {
            guard days.count <= Self.reportLimit else { throw WatchError.tooManyWatchedDays(days.count) }
            let changed = try Set(days).filter { $0 <= now.day }.compactMap { day in
                var (watch, isNew) = try prepareWatch(on: day, by: device, as: source, at: now)
                let zone = now.zone.identifier
                let isNewZone = day == now.day && !watch.zones.contains(zone) && watch.zones.count < Watch.zoneLimit
                if isNewZone { watch.zones.append(zone) }
                return isNew || isNewZone ? watch : nil
            }
            if !changed.isEmpty { try store.save(changed) }
            savedWatches = changed
        }
        return !savedWatches.isEmpty
    }

    /// Revokes the access of `device`, and invalidates its watch for today.
    @discardableResult
    package func remove(_ device: DeviceSnapshot, from access: AccessManager, at now: Moment) -> Bool {
        guard access.revoke(device.id) else { return false }
        recordRemoval(of: device, at: now)
        return true
    }

    package func recordRemoval(of device: DeviceSnapshot, at now: Moment) {
        error = .catching {
            var (watch, isNew) = try prepareWatch(on: now.day, by: device, as: .extension, at: now)
            guard !isNew || (device.scope == .guard && device.hasBeenUsed) else { return }
            watch.wasDisconnected = true
            try store.save([watch])
        }
    }

    /// Handles an extension's disconnect request. While a rule is strict or a quiet time is active, it is deferred like
    /// any loosening, and the result is the instant from which it can be retried.
    package func disconnect(_ device: DeviceSnapshot, from access: AccessManager, gate: Gate, at now: Moment) throws
        -> Date?
    {
        let isStrict =
            gate.timeline.plan(on: now.furthestDay)?.rules.contains(where: \.isStrict) == true
            || gate.trialRule(on: now.furthestDay).map { $0.isStrict && !$0.days.isEmpty } == true
        let isQuiet = gate.quietTimes.contains { $0.isRunning(at: now.instant) }
        guard isStrict || isQuiet, !isDisconnected(device, today: now.day) else {
            guard remove(device, from: access, at: now) else { throw access.error ?? .unknownDevice }
            return nil
        }
        let paired = Set(access.devices.map(\.id.description))
        let lastDay = lastDays[device.id.description] ?? now.furthestDay
        lastDays = lastDays.filter { paired.contains($0.key) }.merging([device.id.description: lastDay]) { $1 }
        if let saveError = WatchError.catching({ try settings.set(lastDays, for: Self.lastDaysKey, at: now.instant) }) {
            throw saveError
        }
        let lastDayStart = now.calendar.moment(at: now.calendar.instant(of: now.dayStart, on: lastDay))
        return Transitions(from: lastDayStart).first { $0.end.day > lastDay }?.end.instant
    }

    /// Cancels the pending disconnection of `device`, if it has one.
    package func cancelDisconnect(of device: DeviceSnapshot, at now: Moment) throws(WatchError) {
        let remaining = lastDays.filter { $0.key != device.id.description }
        if let error = WatchError.catching({ try settings.set(remaining, for: Self.lastDaysKey, at: now.instant) }) {
            throw error
        }
        lastDays = remaining
    }

    /// Sets `earlierMinutes`, or clears it if `minutes` is `nil`.
    @discardableResult
    package func setEarlierMinutes(_ minutes: Int?, plans: PlanTimeline, at now: Moment) -> Bool {
        error = .catching {
            guard let minutes else { return try settings.removeUsageEstimate() }
            guard Rule.minuteLimits.contains(minutes) else { throw WatchError.invalidEarlierUse(minutes) }
            try settings.saveUsageEstimate(minutesPerDay: minutes, plans: plans, at: now)
        }
        return error == nil
    }

    /// Returns the stored watch or a new one, with an updated timestamp.
    private func prepareWatch(on day: Day, by device: DeviceSnapshot, as source: UsageReport.Source, at now: Moment)
        throws
        -> (Watch, isNew: Bool)
    {
        let others = try store.watches(in: day...day)
        if var existing = others.first(where: { $0.device == device.id.description }) {
            existing.updatedAt = now.instant.timestamp(after: existing.updatedAt)
            return (existing, false)
        }
        // A guard that is paired again on the Day of its disconnection remains marked as disconnected.
        let isPartial = now.calendar.moment(at: device.pairedAt).day == day
        let isReconnected = isPartial && others.contains { $0.wasDisconnected && $0.guardName == device.name }
        var watch = Watch(
            day: day, guardName: device.name, device: device.id.description, source: source,
            zones: [now.zone.identifier], wasDisconnected: isReconnected,
            updatedAt: now.instant)
        watch.isPartial = isPartial
        return (watch, true)
    }
}
