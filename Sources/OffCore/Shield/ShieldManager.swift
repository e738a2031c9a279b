import Foundation
import Observation
import OffFoundation
import OffRules
import OffShield
import OffStorage

/// Manages blocking on an iPhone: the permission, the mapping of tokens to apps, and the table for the extensions.
@MainActor @Observable
package final class ShieldManager {
    /// A press of "Pause" that is older than this is ignored when Off opens.
    private static let pauseRequestTimeoutSeconds: TimeInterval = 120

    package private(set) var isAllowed = false
    package private(set) var coverage: ShieldCoverage?
    /// The time of the last iOS callback to the monitor.
    package private(set) var lastCallbackAt: Date?
    /// The minute thresholds that iOS reported for yesterday and today.
    package private(set) var minutesReached: [MinutesReached] = []
    /// The pause that a shield requested, until a screen consumes it.
    package private(set) var requestedPause: PauseLink?
    /// The error that may have left the shields inconsistent with the plan.
    package private(set) var enforcementError: ShieldError?
    package private(set) var error: ShieldError?
    private var settings = ShieldSettings()

    private let store: any SettingsStore
    private let services: ShieldServices
    private let clock: any WallClock
    @ObservationIgnored private var loadedGate: Gate?
    @ObservationIgnored private var hasRequestedAuthorization = false
    @ObservationIgnored private var hasResetLimits = false

    package init(store: any SettingsStore, services: ShieldServices, clock: any WallClock) {
        self.store = store
        self.services = services
        self.clock = clock
    }

    /// Whether shield setup has not yet been offered after the first plan.
    package var isSetUpDue: Bool { !settings.hasBeenOffered }
    package var hasUnknownToken: Bool { settings.hasUnknownToken }
    /// Whether the permission is granted and there is at least one target.
    package var isSetUp: Bool { isAllowed && coverage?.targets.isEmpty == false }

    /// A coverage summary, such as "Covers 2 of 3 in your plan".
    package var summary: String {
        guard isSetUp, let entries = coverage?.entries else { return "Nothing is blocked yet" }
        guard enforcementError == nil, !hasUnknownToken else { return "Needs attention" }
        return "Covers \(entries.count(where: \.isCovered)) of \(entries.count) in your plan"
    }

    /// Returns the status for Home: an error or gap if there is one, and the time of the last callback.
    package func statusText(at now: Moment) -> (title: String, detail: String, needsAttention: Bool) {
        let callback =
            lastCallbackAt.map { "iOS last called \($0.formatPastTime(relativeTo: now))." } ?? "iOS has not called yet."
        if let enforcementError { return ("The shields may be wrong", enforcementError.localizedDescription, true) }
        if hasUnknownToken { return ("Pick your apps again", callback, true) }
        if let gap = coverage?.gaps.first(where: { $0.kind == .notPicked }) { return (gap.title, callback, true) }
        let isComplete = coverage?.gaps.isEmpty == true
        return (isComplete ? "Screen Time has your plan" : "Screen Time has part of your plan", callback, false)
    }

    private var shieldStore: ShieldStore { services.engine.shieldStore }
    private var hasUnrecordedDenial: Bool { services.permission.isDenied && settings.wasAuthorized }

    package var observedData: [ChangeSource] { [.setting(.shields)] }

    /// Writes the plan for the extensions, and applies the shields.
    package func load(gate: Gate, days: DaySettings, at now: Moment) {
        (loadedGate, isAllowed, hasResetLimits) = (gate, services.permission.isGranted, false)
        do {
            settings = try store.value(for: .shields) ?? ShieldSettings()
            if isAllowed, settings.isAuthorized == false { try update(at: now) { $0.recordApproval() } }
            if hasUnrecordedDenial { try update(at: now) { $0.isAuthorized = false } }
            let coverage = ShieldCoverage(gate.timeline, trials: gate.trials, picks: settings.picks, on: now.day)
            self.coverage = coverage
            try shieldStore.save(ShieldTable(gate, coverage: coverage, days: days, at: now))
            if gate.timeline.firstDay == nil { try shieldStore.removeLimits { _ in true } }
            try readReports()
            try services.engine.reconcile(at: now.instant, in: clock.zone)
            enforcementError = nil
        } catch {
            enforcementError = isAllowed ? .shieldsNotSet(reason: error.localizedDescription) : nil
        }
    }

    /// Whether the permission or the reached limits have changed in a way that no record shows.
    package var needsReload: Bool {
        hasResetLimits || isAllowed != services.permission.isGranted || hasUnrecordedDenial
    }

    /// Reads the extensions' reports. Call it about once a second.
    package func tick() { try? readReports() }

    /// Converts shield presses to records. A press is deleted only after it is saved, and saving it is idempotent.
    package func collectPresses(at now: Moment, save: (UrgeSnapshot) -> Bool) {
        error = .catching {
            for press in try shieldStore.presses() {
                let target = press.scope?.target
                if target == nil { try update(at: now) { $0.hasUnknownToken = true } }
                if press.button == .walkAway {
                    let at = Date(milliseconds: press.at.milliseconds)
                    let pause = UrgeSnapshot(
                        id: RecordID(uuid: press.id), at: at, day: now.calendar.moment(at: at).day, app: target?.app,
                        feed: target?.isFeed, outcome: .resisted)
                    guard save(pause) else { continue }
                    requestedPause = nil
                } else if abs(now.instant.timeIntervalSince(press.at)) < Self.pauseRequestTimeoutSeconds {
                    requestedPause = target.map(PauseLink.init(target:)) ?? PauseLink()
                }
                try shieldStore.remove(press)
            }
        }
    }

    package func takeRequestedPause() -> PauseLink? {
        defer { requestedPause = nil }
        return requestedPause
    }

    /// Repeats an earlier successful request, once for each launch: until then iOS may report no authorization.
    package func restoreAuthorization() async {
        let permission = services.permission
        guard settings.wasAuthorized, !hasRequestedAuthorization, !permission.isGranted, !permission.isDenied else {
            return
        }
        hasRequestedAuthorization = true
        // After a failure `isAllowed` stays false, and the screen offers `allow`, which reports the error.
        try? await permission.request()
    }

    /// Replaces expired tokens in the picks.
    /// - Returns: Whether a token changed, so that the shields need loading again.
    package func refreshTokens(at now: Moment) -> Bool {
        guard services.permission.isGranted else { return false }
        var picks = settings.picks
        for index in picks.indices {
            picks[index].tokens = picks[index].tokens.map { services.permission.refreshToken($0) ?? $0 }
        }
        guard picks != settings.picks else { return false }
        error = .catching { try update(at: now) { ($0.picks, $0.hasUnknownToken) = (picks, false) } }
        return error == nil
    }

    package func allow(at now: Moment) async {
        guard !services.permission.isGranted else { return }
        do {
            try await services.permission.request()
            error = .catching { try update(at: now) { $0.recordApproval() } }
        } catch {
            self.error = .screenTimeNotAllowed(reason: error.localizedDescription)
        }
    }

    /// Assigns `tokens` to `app` immediately. Replaced tokens remain in effect until the end of the Day, unless they
    /// were picked today.
    @discardableResult
    package func pick(
        _ tokens: Set<ShieldToken>, for app: AppOrSite, coversFeeds: Bool, plans: PlanTimeline, at now: Moment
    ) -> Bool {
        let today = now.furthestDay
        let rules = Gate(timeline: plans, trials: loadedGate?.trials ?? Trials()).upcomingRules(from: now.day)
        let planApps = Set(rules.flatMap(\.appsAndSites))
        error = .catching {
            try update(at: now) { settings in
                var picks = settings.picks.filter { planApps.contains($0.app) && now.day <= $0.lastDay ?? today }
                if let other = picks.first(where: {
                    $0.app != app && $0.lastDay == nil && !tokens.isDisjoint(with: $0.tokens)
                }) {
                    throw ShieldError.pickedTwice(other: other.app.name)
                }
                picks.removeAll { $0.app == app && ($0.firstDay >= today || plans.isFirstDay(today)) }
                for index in picks.indices where picks[index].app == app {
                    picks[index].lastDay = picks[index].lastDay ?? today
                }
                if !tokens.isEmpty {
                    let sorted = tokens.sorted { $0.data.lexicographicallyPrecedes($1.data) }
                    picks.append(ShieldPick(app: app, tokens: sorted, coversFeeds: coversFeeds, firstDay: today))
                }
                let kinds = Dictionary(grouping: Set(picks.flatMap(\.tokens)), by: \.kind)
                guard kinds.values.allSatisfy({ $0.count <= Shields.limit }) else {
                    throw ShieldError.selectionLimitExceeded
                }
                (settings.picks, settings.hasUnknownToken) = (picks, false)
            }
        }
        return error == nil
    }

    /// Clears limits that iOS reported prematurely. It cannot bypass a limit, because iOS reports a valid one again.
    package func resetReachedLimits() {
        hasResetLimits = true
        error = .catching { try shieldStore.removeLimits { _ in true } }
    }

    package func finishSetUp(at now: Moment) {
        error = .catching { try update(at: now) { $0.hasBeenOffered = true } }
    }

    private func update(at now: Moment, _ change: (inout ShieldSettings) throws -> Void) throws {
        var changed = try store.value(for: .shields) ?? ShieldSettings()
        try change(&changed)
        try store.set(changed, for: .shields, at: now.instant)
        settings = changed
    }

    private func readReports() throws {
        let reached = try shieldStore.reachedLimits().map {
            MinutesReached(day: Day(number: $0.day), targets: Set($0.scopes.compactMap(\.target)), minutes: $0.minutes)
        }
        if Set(reached) != Set(minutesReached) { minutesReached = reached }
        let callback = try shieldStore.lastCallbackAt()
        if callback != lastCallbackAt { lastCallbackAt = callback }
    }
}
