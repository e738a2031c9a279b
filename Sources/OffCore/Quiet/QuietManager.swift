import Foundation
import Observation
import OffFoundation
import OffRules
import OffStorage

/// Manages quiet times.
@MainActor @Observable
package final class QuietManager {
    private static let lookbackSeconds: TimeInterval = 2 * 86_400

    /// The quiet times that are active or ended in the last two days, earliest first.
    package private(set) var times: [QuietTime] = []
    package private(set) var error: QuietError?

    private let store: any QuietStore

    package init(store: any QuietStore) { self.store = store }

    /// Returns the active quiet time. If several are active, it returns the one that ends last.
    package func running(at now: Moment) -> QuietTime? {
        times.filter { $0.isRunning(at: now.instant) }.max { $0.end < $1.end }
    }

    package var observedData: [ChangeSource] { [.records(QuietTime.self)] }

    package func load(at now: Moment) {
        error = .catching { try reloadState(at: now) }
    }

    /// Starts a quiet time of `minutes`, or extends the active one to that end.
    @discardableResult
    package func start(minutes: Int, plans: PlanTimeline, at now: Moment) -> Bool {
        performChange(at: now) {
            guard QuietTime.minuteLimits.contains(minutes) else { throw QuietError.invalidQuietLength(minutes) }
            try start(ending: now.instant + Double(minutes * 60), plans: plans, at: now)
        }
    }

    /// Starts or extends a quiet time until the next occurrence of `time`.
    @discardableResult
    package func start(until time: ClockTime, plans: PlanTimeline, at now: Moment) -> Bool {
        let candidateEnds = [now.day, now.day + 1].map { now.calendar.instant(of: time, on: $0) }
        return performChange(at: now) {
            try start(
                ending: candidateEnds[0] > now.instant ? candidateEnds[0] : candidateEnds[1], plans: plans, at: now)
        }
    }

    /// Extends the active quiet time by `minutes`, to at most 24 hours after `now`.
    @discardableResult
    package func extend(byMinutes minutes: Int, plans: PlanTimeline, at now: Moment) -> Bool {
        performChange(at: now) {
            guard let quiet = running(at: now) else { throw QuietError.noQuietTime }
            let maximumEnd = now.instant + Double(QuietTime.minuteLimits.upperBound * 60)
            try start(ending: min(quiet.end + Double(minutes * 60), maximumEnd), plans: plans, at: now)
        }
    }

    /// Ends the active quiet time. Fails with `quietCannotEnd` if `now` is 60 seconds or more after its start.
    @discardableResult
    package func end(at now: Moment) -> Bool {
        performChange(at: now) {
            guard let displayed = running(at: now), var quiet = try loadStored(displayed) else {
                throw QuietError.noQuietTime
            }
            guard quiet.canBeEnded(at: now.instant) else {
                throw QuietError.quietCannotEnd(until: quiet.endName(at: now))
            }
            (quiet.end, quiet.updatedAt) = (now.instant, now.instant.timestamp(after: quiet.changedAt))
            try store.save(quiet)
        }
    }

    private func start(ending end: Date, plans: PlanTimeline, at now: Moment) throws {
        guard plans.firstOwnPlan != nil else { throw QuietError.noPlan }
        guard var quiet = try running(at: now).flatMap(loadStored) else {
            return try store.save(QuietTime(start: now.instant, end: end))
        }
        guard end >= quiet.end else { throw QuietError.quietRunsLonger(until: quiet.endName(at: now)) }
        (quiet.end, quiet.updatedAt) = (end, now.instant.timestamp(after: quiet.changedAt))
        try store.save(quiet)
    }

    private func loadStored(_ quiet: QuietTime) throws -> QuietTime? {
        try store.quietTimes(endingAfter: quiet.start).first { $0.id == quiet.id }
    }

    private func performChange(at now: Moment, _ write: () throws -> Void) -> Bool {
        error = .catching {
            try reloadState(at: now)
            try write()
            try reloadState(at: now)
        }
        return error == nil
    }

    private func reloadState(at now: Moment) throws {
        times = try store.quietTimes(endingAfter: now.instant - Self.lookbackSeconds).compactMap {
            $0.adjusted(at: now)
        }
    }
}
