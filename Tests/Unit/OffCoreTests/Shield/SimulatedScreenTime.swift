import Foundation
import OffShield
import Testing

@testable import OffFoundation

/// Screen Time as Apple describes it, with its limits, and with the faults that developers report.
///
/// It is re-entrant, as a device is: `stop` calls `monitor` before it returns. One test drives it from one thread.
final class SimulatedScreenTime: ScreenTime, @unchecked Sendable {
    enum MonitoringError: Error {
        case excessiveActivities, intervalTooShort, intervalTooLong, invalidDateComponents, unauthorized
    }

    struct Callback: Equatable {
        let activity: String
        var threshold: String?
    }

    private struct Registration {
        let activity: ShieldActivity
        /// The start of the most recent interval that was reported to the monitor.
        var lastReportedStart: Date?
        var reportedThresholds: Set<String> = []
        var resolved: (zone: TimeZone, interval: DateInterval)?
    }

    var monitor: (Callback) -> Void = { _ in }
    /// Runs at each `start` and `stop`, either of which can block on a device.
    var onRegistrationChange: () -> Void = {}
    var rejectsAllActivities = false
    var usage: [(token: ShieldToken, interval: DateInterval)] = []
    private(set) var shields = Shields()
    private(set) var peakActivityCount = 0
    private var registered: [String: Registration] = [:]
    /// The activities whose callbacks are on the call stack.
    private var activeCallbacks: [String] = []
    private let clock: MockClock

    init(clock: MockClock) { self.clock = clock }

    var activityNames: [String] { registered.keys.sorted() }
    var thresholdCallbacks: [Callback] {
        activityNames.flatMap { name in
            (registered[name]?.activity.thresholds ?? []).map { Callback(activity: name, threshold: $0.name) }
        }
    }

    func start(_ activity: ShieldActivity) throws {
        onRegistrationChange()
        #expect(!activeCallbacks.contains(activity.name), "starting an activity inside its own callback deadlocks")
        guard !rejectsAllActivities else { throw MonitoringError.unauthorized }
        guard registered[activity.name] != nil || registered.count < 20 else {
            throw MonitoringError.excessiveActivities
        }
        guard (activity.start.year == nil) == (activity.end.year == nil), let interval = interval(of: activity) else {
            throw MonitoringError.invalidDateComponents
        }
        guard interval.duration >= 15 * 60 else { throw MonitoringError.intervalTooShort }
        guard interval.duration <= 7 * 86_400 else { throw MonitoringError.intervalTooLong }
        #expect(activity.thresholds.allSatisfy { !$0.tokens.isEmpty }, "that would count all use of the phone")
        registered[activity.name] = Registration(activity: activity)
        peakActivityCount = max(peakActivityCount, registered.count)
    }

    func stop(activityNamed name: String) {
        onRegistrationChange()
        guard let entry = registered.removeValue(forKey: name) else { return }
        let isRunning = interval(of: entry.activity)?.contains(clock.now) == true
        if isRunning || entry.lastReportedStart != nil { deliver(Callback(activity: name)) }
    }

    func deliver(_ callback: Callback) {
        activeCallbacks.append(callback.activity)
        defer { activeCallbacks.removeLast() }
        monitor(callback)
    }

    /// Applies `requested`. Above 50 items of one kind, iOS silently shields nothing.
    func show(_ requested: Shields) {
        let counts = ShieldToken.Kind.allCases.map { kind in requested.tokens.count { $0.kind == kind } }
        shields = (counts + [requested.domains.count]).allSatisfy { $0 <= 50 } ? requested : Shields()
    }

    /// Returns the callbacks that are due now. An interval during which the phone was never used produces none.
    func takeDueCallbacks() -> [Callback] {
        var callbacks: [Callback] = []
        for name in activityNames {
            guard var entry = registered[name] else { continue }
            if entry.activity.repeats || entry.resolved?.zone != clock.zone {
                entry.resolved = interval(of: entry.activity).map { (clock.zone, $0) }
            }
            let running = (entry.resolved?.interval).flatMap { $0.start <= clock.now && clock.now < $0.end ? $0 : nil }
            // A time zone change shifts a wall-clock interval without starting a new one.
            let isSame =
                entry.activity.repeats
                ? running?.start == entry.lastReportedStart : (running == nil) == (entry.lastReportedStart == nil)
            if !isSame {
                callbacks += [entry.lastReportedStart, running?.start].compactMap {
                    $0.map { _ in Callback(activity: name) }
                }
            }
            entry.lastReportedStart = running?.start
            for threshold in entry.activity.thresholds {
                guard let running else { break }
                let seconds = usage.filter { threshold.tokens.contains($0.token) }
                    .reduce(0) { $0 + ($1.interval.intersection(with: running)?.duration ?? 0) }
                if seconds >= Double(threshold.minutes * 60), entry.reportedThresholds.insert(threshold.name).inserted {
                    callbacks.append(Callback(activity: name, threshold: threshold.name))
                }
            }
            registered[name] = entry
        }
        return callbacks
    }

    /// Returns the interval of `activity`, or its most recently started occurrence if it repeats.
    private func interval(of activity: ShieldActivity) -> DateInterval? {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = activity.start.timeZone ?? clock.zone
        guard activity.repeats else {
            guard let start = calendar.date(from: activity.start), let end = calendar.date(from: activity.end),
                start <= end
            else { return nil }
            return DateInterval(start: start, end: end)
        }
        let times = [activity.start, activity.end].map { ClockTime(hour: $0.hour ?? 0, minute: $0.minute ?? 0) }
        let days = DayCalendar(zone: clock.zone, dayStart: times[0])
        let today = days.moment(at: clock.now).day
        return DateInterval(start: days.instant(of: times[0], on: today), end: days.instant(of: times[1], on: today))
    }
}
