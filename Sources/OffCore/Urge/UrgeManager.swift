import Foundation
import Observation
import OffFoundation
import OffRules
import OffStorage

/// Manages pauses and the passes that they grant.
@MainActor @Observable
package final class UrgeManager {
    /// An unanswered pause within this window is reused, so that a reload, redirect or second tap adds no record.
    private static let duplicateWindowSeconds: TimeInterval = 120

    /// The pauses in `recentDays`, oldest first.
    package private(set) var interventions: [UrgeSnapshot] = []
    /// The passes granted yesterday and today.
    package private(set) var passes: [Pass] = []
    /// The confirmations of required pauses, for yesterday and today.
    package private(set) var pauseConfirmations: [PauseConfirmation] = []
    package private(set) var error: UrgeError?

    private let store: any UrgeStore

    package init(store: any UrgeStore) { self.store = store }

    package func pause(id: RecordID) -> UrgeSnapshot? { interventions.last { $0.id == id } }

    package var observedData: [ChangeSource] { [.records(UrgeSnapshot.self)] }

    /// Reads the recent pauses, unless the loaded state already includes `changes`.
    package func load(at now: Moment, changes: ChangeSet = .everything) {
        error = .catching {
            let changedIDs = changes.findKeys(inTable: UrgeSnapshot.kind.table)?.compactMap { RecordID($0) }
            if try changedIDs?.allSatisfy({ try store.urge(id: $0) == pause(id: $0) }) == true { return }
            try reloadState(at: now)
        }
    }

    /// Reads the pauses in `days` from the Store, and sets `error` on failure.
    package func pauses(in days: ClosedRange<Day>) -> [UrgeSnapshot] {
        var pauses: [UrgeSnapshot] = []
        error = .catching { pauses = try store.urges(in: days) }
        return pauses
    }

    /// Like `pauses(in:)`, but throws, so that the caller can distinguish a failure from an empty result.
    package func readPauses(in days: ClosedRange<Day>) throws -> [UrgeSnapshot] { try store.urges(in: days) }

    /// Saves the pause immediately with the outcome `abandoned`, so that it persists if the page is closed.
    package func openPause(for target: Target? = nil, at now: Moment) -> UrgeSnapshot? {
        var pause = interventions.last {
            $0.target == target && $0.outcome == .abandoned
                && (0..<Self.duplicateWindowSeconds).contains(now.instant.timeIntervalSince($0.at))
        }
        error = .catching {
            guard pause == nil else { return }
            let opened = UrgeSnapshot(at: now.instant, day: now.day, app: target?.app, feed: target?.isFeed)
            try store.save(opened)
            try reloadState(at: now)
            pause = opened
        }
        return pause
    }

    /// Saves a pause that was answered on a shield. The caller must call `load` afterward.
    package func add(_ pause: UrgeSnapshot) -> Bool {
        error = .catching { if try store.urge(id: pause.id) == nil { try store.save(pause) } }
        return error == nil
    }

    /// Opens the pause for `link`. A link with the `pauseID` of an existing pause reuses that record.
    package func handleLink(by link: PauseLink, gate: Gate, at now: Moment) -> PauseLinkResult? {
        var result: GateResult?
        error = .catching {
            result = try link.makeGateRequest().map { gate.evaluate($0, at: now) }
            guard result?.reason != .notCovered else { throw UrgeError.notCovered }
        }
        guard error == nil else { return nil }
        if let existing = link.pauseID.flatMap(pause(id:)), existing.app?.owner == result?.app?.owner,
            !existing.isExpired(by: now.day)
        {
            return .paused(existing.id, result)
        }
        if let app = result?.app, result?.decision == .allow { return .allowed(app) }
        return openPause(for: result?.target, at: now).map { .paused($0.id, result) }
    }

    @discardableResult
    package func setNeed(_ need: UrgeNeed?, in id: RecordID, at now: Moment) -> Bool {
        update(id, at: now) { $0.need = need }
    }

    @discardableResult
    package func recordResisted(from id: RecordID, at now: Moment) -> Bool {
        update(id, at: now) { pause in
            guard pause.pass == nil, pause.outcome != .proceeded else { throw UrgeError.pauseEnded }
            pause.outcome = .resisted
        }
    }

    /// Deletes the pause `id` after the user left it for an allowed part of the app, such as its search. A pause that
    /// has an outcome or a need was an urge, and is kept.
    @discardableResult
    package func discardPause(_ id: RecordID, at now: Moment) -> Bool {
        error = .catching {
            guard let pause = try store.urge(id: id) else { throw UrgeError.noSuchPause }
            guard pause.outcome == .abandoned, pause.need == nil, !pause.isExpired(by: now.day) else { return }
            try store.remove(pause)
            try reloadState(at: now)
        }
        return error == nil
    }

    /// Sets the outcome to `gaveIn` without granting a pass.
    @discardableResult
    package func recordGaveIn(to id: RecordID, at now: Moment) -> Bool {
        update(id, at: now) { $0.outcome = .gaveIn }
    }

    /// Returns the bypass options for `pause`, and the remaining delay in whole seconds.
    package func bypassOptions(_ pause: UrgeSnapshot, gate: Gate, at now: Moment) -> (
        options: BypassOptions, secondsLeft: Int
    ) {
        let options = pause.target.map { gate.bypassOptions(to: $0, at: now) } ?? .notCovered
        let earlierPassCount = passes.count { now.calendar.moment(at: $0.start).day >= now.day }
        let delaySeconds =
            options == .confirmPause ? PauseConfirmation.wait : Pass.wait(afterEarlierPasses: earlierPassCount)
        return (options, Int(max(0, delaySeconds - max(0, now.instant.timeIntervalSince(pause.at))).rounded(.up)))
    }

    /// Grants a pass of `minutes` for a blocked target, and sets the outcome to `gaveIn`.
    @discardableResult
    package func grantPass(minutes: Int, in id: RecordID, gate: Gate, at now: Moment) -> Bool {
        update(id, at: now) { pause in
            guard Pass.lengths.contains(minutes) else { throw UrgeError.invalidPassLength(minutes) }
            try validateBypass(pause, gate: gate, at: now) { options in
                switch options {
                case .strict: throw UrgeError.strictPlan
                case .noPassesLeft(let rule): throw UrgeError.noPassesLeft(rule: rule.title)
                case .quietTime: throw UrgeError.quietTime
                default: break
                }
            }
            pause.outcome = .gaveIn
            pause.pass = .init(start: now.instant, end: now.instant + Double(minutes * 60))
        }
    }

    /// Allows an open that is blocked only by `pauseFirst`.
    @discardableResult
    package func confirmPause(from id: RecordID, gate: Gate, at now: Moment) -> Bool {
        update(id, at: now) { pause in
            try validateBypass(pause, gate: gate, at: now) { options in
                guard options == .confirmPause || options == .open else { throw UrgeError.passRequired }
            }
            pause.outcome = .proceeded
        }
    }

    private func validateBypass(
        _ pause: UrgeSnapshot, gate: Gate, at now: Moment, _ check: (BypassOptions) throws -> Void
    )
        throws
    {
        // Reloads, because another process may have granted the Day's last pass.
        try reloadState(at: now)
        var gate = gate
        gate.passes = passes
        let (options, secondsLeft) = bypassOptions(pause, gate: gate, at: now)
        guard options != .notCovered else { throw UrgeError.notAtBlockedSite }
        try check(options)
        guard pause.outcome == .abandoned, !pause.isExpired(by: now.day) else { throw UrgeError.pauseEnded }
        guard secondsLeft == 0 else { throw UrgeError.passTooSoon(secondsLeft: secondsLeft) }
    }

    private func update(_ id: RecordID, at now: Moment, _ change: (inout UrgeSnapshot) throws -> Void) -> Bool {
        error = .catching {
            guard var pause = try store.urge(id: id) else { throw UrgeError.noSuchPause }
            try change(&pause)
            pause.updatedAt = now.instant.timestamp(after: pause.updatedAt ?? pause.at)
            try store.save(pause)
            try reloadState(at: now)
        }
        return error == nil
    }

    private func reloadState(at now: Moment) throws {
        interventions = try store.urges(in: now.day.recentDays)
        // While the clock is behind, the passes of `furthestDay` still count toward the limit.
        let futurePauses = now.furthestDay > now.day ? try store.urges(in: now.furthestDay...now.furthestDay) : []
        let latest = interventions.filter { !$0.isExpired(by: now.day) } + futurePauses
        passes = latest.compactMap { pause in
            guard let target = pause.target, let pass = pause.pass else { return nil }
            return Pass(target: target, start: pass.start, end: pass.end)
        }
        pauseConfirmations = latest.filter { $0.outcome == .proceeded }.compactMap { pause in
            pause.target.map { PauseConfirmation(target: $0, at: pause.updatedAt ?? pause.at) }
        }
    }
}
