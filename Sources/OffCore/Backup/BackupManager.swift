import Foundation
import Observation
import OffFoundation

/// Manages backups, restores and erasure. It does not need a readable database, so it can repair a corrupt one.
@MainActor @Observable
package final class BackupManager {
    package enum Job: Sendable {
        case backUp, restore, erase
    }

    package enum State: Equatable, Sendable {
        case idle
        case running(Job)
        case backedUp(BackupSnapshot)
        case restored(RestoreReport)
        case erased
        case failed(Job, BackupError)
    }

    /// The result of searching for a backup to replace a corrupt database.
    package enum RecoverySource: Equatable, Sendable {
        case found(BackupSnapshot)
        case nothing
    }

    private static let retryIntervalSeconds = 600.0

    /// The backups, sorted from newest to oldest.
    package private(set) var backups: [BackupSnapshot] = []
    /// The state of the last job that the user requested.
    package private(set) var state = State.idle
    /// The error from today's automatic backup. That backup reads the whole database, so it often detects corruption
    /// first.
    package private(set) var dailyError: BackupError?
    /// The result of `findRecoveryBackup`, or `nil` before it has run.
    package private(set) var recovery: RecoverySource?

    private let store: any BackupStore
    private var isRecoveryDeferred = false
    @ObservationIgnored private var lastAttemptAt: Date?

    package init(store: any BackupStore) { self.store = store }

    package var error: BackupError? {
        if case .failed(_, let error) = state { error } else { nil }
    }

    package var isWorking: Bool {
        if case .running = state { true } else { false }
    }

    /// Whether the automatic backup detected corruption and the user has not deferred recovery.
    package var hasFoundDamage: Bool { dailyError?.isDamage == true && !isRecoveryDeferred }

    package func load() {
        // Another process may have restored a backup.
        if hasFoundDamage { lastAttemptAt = nil }
        reloadBackups()
    }

    /// Defers recovery, so that the user can access or export the readable data.
    package func deferRecovery() { isRecoveryDeferred = true }

    /// Starts the daily backup in the background if it is due, and returns immediately. Call it about once a second.
    package func tick(at now: Moment) {
        if let lastAttemptAt, abs(now.instant.timeIntervalSince(lastAttemptAt)) < Self.retryIntervalSeconds { return }
        lastAttemptAt = now.instant
        Task(priority: .utility) { await backUpIfDue(at: now) }
    }

    /// Creates today's backup, unless it exists or the database is empty.
    package func backUpIfDue(at now: Moment) async {
        dailyError = await Task.detached { [store] in
            BackupError.catching {
                let latest = try store.listBackups().first { $0.reason == .daily }
                guard latest.map({ now.calendar.moment(at: $0.madeAt).day }) != now.day, try !store.isEmpty() else {
                    return
                }
                _ = try store.backUp(.daily, to: nil, at: now.instant)
                try store.rotateBackups(in: now.calendar)
            }
        }.value
        reloadBackups()
    }

    @discardableResult
    package func backUp(to file: URL? = nil, at now: Moment) async -> Bool {
        await runJob(.backUp) { .backedUp(try $0.backUp(.manual, to: file, at: now.instant)) }
    }

    /// Restores `file`, which is a database backup or an export.
    /// - Parameter name: The file name to use in error messages instead of the path.
    @discardableResult
    package func restore(from file: URL, named name: String? = nil, at now: Moment) async -> Bool {
        await runJob(.restore) { store in
            let report = try store.restore(from: file, named: name ?? file.path, at: now.instant)
            // The restore has succeeded, so a failure to delete old backups is not reported.
            try? store.rotateBackups(in: now.calendar)
            return .restored(report)
        }
    }

    /// Erases all data.
    @discardableResult
    package func eraseEverything() async -> Bool {
        await runJob(.erase) { store in
            try store.eraseEverything()
            return .erased
        }
    }

    /// Read at each call, because another process can erase the data.
    package func getLastEraseTime() -> Date? { store.getLastEraseTime() }

    /// Sets `recovery` to the newest backup that passes verification.
    package func findRecoveryBackup() async {
        let searchTask = Task.detached { [store] in try? store.listBackups().first { (try? store.verify($0)) != nil } }
        recovery = await searchTask.value.map(RecoverySource.found) ?? .nothing
    }

    private func reloadBackups() {
        if let failure = BackupError.catching({ backups = try store.listBackups() }) { dailyError = failure }
    }

    private func runJob(_ job: Job, _ operation: @escaping @Sendable (any BackupStore) throws -> State) async -> Bool {
        guard !isWorking else { return false }
        state = .running(job)
        do {
            state = try await Task.detached { [store] in try operation(store) }.value
            dailyError = nil
        } catch {
            state = .failed(job, BackupError(error))
        }
        reloadBackups()
        return error == nil
    }
}

extension BackupStore {
    fileprivate func rotateBackups(in calendar: DayCalendar) throws {
        for backup in BackupRotation(calendar: calendar).findExpiredBackups(among: try listBackups()) {
            try remove(backup)
        }
    }
}
