import Foundation
import Observation
import OffFoundation
import OffStorage

/// Manages sync with the user's other devices. Code that saves records neither depends on it nor waits for it.
@MainActor @Observable
package final class SyncManager {
    package enum State: Equatable, Sendable {
        case off
        case running(prior: SyncSnapshot?)
        /// Includes the report of the last run in this process, if any.
        case ready(SyncSnapshot, SyncReport?)
        case failed(SyncError, prior: SyncSnapshot?)
    }

    package private(set) var state = State.off

    private let service: any SyncService
    @ObservationIgnored private var schedule = SyncSchedule()
    @ObservationIgnored private var backgroundTask: Task<Void, Never>?

    package init(service: any SyncService) { self.service = service }

    package var status: SyncSnapshot? {
        switch state {
        case .off: nil
        case .ready(let status, _): status
        case .running(let prior), .failed(_, let prior): prior
        }
    }

    /// Whether sync is configured.
    package var isOn: Bool { status != nil }

    package var isRunning: Bool {
        if case .running = state { true } else { false }
    }

    /// Whether a run is in progress or starting, so that remote records may arrive soon.
    package var isCatchingUp: Bool { isRunning || backgroundTask != nil }

    package var report: SyncReport? {
        if case .ready(_, let report) = state { report } else { nil }
    }

    package var error: SyncError? {
        if case .failed(let error, _) = state { error } else { nil }
    }

    /// A local edit can resolve a conflict but cannot create one, so check-ins matter only while there is a conflict.
    package var observedData: [ChangeSource] {
        status?.conflictingCheckIns.isEmpty == false ? [.records(CheckInSnapshot.self)] : []
    }

    /// Reloads the status. A failure remains in `state` until a run succeeds in any process.
    package func load() {
        guard !isRunning else { return }
        let (previousStatus, failure) = (status, error)
        refreshState(report)
        guard let failure, error == nil else { return }
        if status?.lastSuccess == previousStatus?.lastSuccess {
            state = .failed(failure, prior: status)
        } else {
            schedule = SyncSchedule()
        }
    }

    /// Starts a background run if one is due, and returns immediately. Call it about once a second.
    package func tick(at now: Date) {
        guard isOn, backgroundTask == nil, schedule.isDue(at: now) || schedule.beginPollIfDue(at: now) else { return }
        backgroundTask = Task(priority: .utility) {
            await syncIfDue(at: now)
            backgroundTask = nil
        }
    }

    /// Sends the pending changes and waits for completion. Call it before the host is suspended.
    package func flush(at now: Date) async {
        await backgroundTask?.value
        guard isOn, error?.requiresUserAction != true, await service.hasPendingChanges() else { return }
        await sync(.urgent, at: now)
    }

    /// Makes the next `tick` send all pending changes, including usage, for changes that other devices need
    /// immediately.
    package func sendNow() { schedule.requestUrgentRun() }

    package func findSharedDirectories() -> [String] { service.findSharedDirectories() }

    /// Returns the number of devices at the location in `setup`, without changing `state`.
    package func deviceCount(at setup: SyncSetup) async throws(SyncError) -> Int {
        do {
            try setup.validateLocation()
            return try await service.deviceCount(at: setup)
        } catch {
            throw SyncError(error)
        }
    }

    @discardableResult
    package func connect(_ setup: SyncSetup, at now: Date) async -> Bool {
        await backgroundTask?.value
        let succeeded = await runJob { service in
            try setup.validate()
            return try await service.connect(setup)
        }
        if succeeded { schedule.record(.thorough, failure: nil, at: now) }
        return succeeded
    }

    @discardableResult
    package func disconnect() async -> Bool {
        backgroundTask?.cancel()
        await backgroundTask?.value
        return await runJob { service in
            try await service.disconnect()
            return nil
        }
    }

    @discardableResult
    package func sync(_ mode: SyncMode = .thorough, at now: Date) async -> Bool {
        guard !isRunning else { return false }
        let succeeded = await runJob { [isOn, previousReport = report] service in
            guard isOn else { throw SyncError.syncNotSetUp }
            let report = try await service.sync(mode)
            // An empty automatic run keeps the previous report, which the user may still be reading.
            return mode != .thorough && report == SyncReport() ? previousReport : report
        }
        schedule.record(mode, failure: error, at: now)
        return succeeded
    }

    /// Validates the location and the passphrase without transferring records.
    @discardableResult
    package func check() async -> Bool {
        await runJob { service in
            try await service.check()
            return nil
        }
    }

    func syncIfDue(at now: Date) async {
        if !schedule.isDue(at: now) {
            guard await service.hasPendingChanges() else { return }
        }
        guard !isRunning else { return }
        await sync(schedule.consumeNextMode(at: now), at: now)
    }

    private func runJob(_ job: @Sendable (any SyncService) async throws -> SyncReport?) async -> Bool {
        guard !isRunning else { return false }
        state = .running(prior: status)
        do {
            refreshState(try await job(service))
        } catch {
            refreshState(nil)
            state = .failed(SyncError(error), prior: status)
        }
        return error == nil
    }

    private func refreshState(_ report: SyncReport?) {
        do {
            state = try service.status().map { .ready($0, report) } ?? .off
        } catch {
            state = .failed(SyncError(error), prior: status)
        }
    }
}
