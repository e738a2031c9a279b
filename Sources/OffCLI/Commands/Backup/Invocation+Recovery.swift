import Foundation
import OffApp
import OffCore
import OffFoundation
import OffImport
import OffScreens
import OffServer
import WebUI

extension Invocation {
    /// Returns a loaded `BackupManager` without opening the database, which may be corrupt.
    @MainActor
    func loadBackupManager() throws -> BackupManager {
        let isMock = BuildConfiguration.compiled == .mock
        let store: any BackupStore =
            try isMock
            ? Storage.demo.makeBackupStore()
            : FileBackupStore(directory: dataDirectory(), json: StreamingObjectReader())
        let manager = BackupManager(store: store)
        manager.load()
        try manager.dailyError.throwIfPresent()
        return manager
    }

    /// Runs the command. If the database is corrupt, the thrown error names the newest valid backup.
    @MainActor
    func run() async throws {
        do {
            try await command.action?(self)
        } catch let error as any CodedError where error.isDamage {
            throw await makeRecoveryFailure(for: error)
        }
    }

    @MainActor
    func makeRecoveryFailure(for error: any Error) async -> Failure {
        let failure = Failure(error)
        guard failure.isDamage, let backup = try? loadBackupManager() else { return failure }
        await backup.findRecoveryBackup()
        var recoveryHint =
            "There is no good backup in the data folder. 'off restore FILE' takes one from elsewhere, or an export."
        if case .found(let validBackup) = backup.recovery {
            let directoryOption =
                has(.dataDirectory) ? customDataDirectoryURL.map { " --data-dir \(Self.quoteForShell($0))" } : nil
            recoveryHint = """
                The newest good backup is from \(validBackup.madeAt.formatPastTime(relativeTo: .bySystemClock)). To restore it, run:
                  off restore \(Self.quoteForShell(validBackup.file))\(directoryOption ?? "")
                """
        }
        return Failure(code: failure.code, message: "\(failure.message)\n\(recoveryHint)")
    }

    /// Calls `serve`. If the database is corrupt, serves the recovery page on `port` until a restore, then retries.
    @MainActor
    func serveWithRecovery(
        on port: UInt16, lock: ServerLock, serve: @MainActor (Invocation, UInt16) async throws -> Void
    )
        async throws
    {
        do {
            try await serve(self, port)
        } catch let error as any CodedError where error.isDamage {
            console.warn(await makeRecoveryFailure(for: error).message)
            guard let port = try await waitForRestore(on: port, lock: lock) else { return }
            // The open recovery page reconnects to the new server, so no browser is launched.
            let values = values.merging([Option.noOpen.name: []]) { first, _ in first }
            try await serve(Invocation(command: command, operands: operands, console: console, values: values), port)
        }
    }

    /// Serves the recovery page on 127.0.0.1 only. Returns its port after a restore, or `nil` after a termination
    /// signal.
    @MainActor
    private func waitForRestore(on port: UInt16, lock: ServerLock) async throws -> UInt16? {
        let signals = StopSignals.shared
        let backup = try loadBackupManager()
        let tabs = TabHost()
        let pages = tabs.pages(at: AppContainer.pagePaths) { tab in
            RecoveryRootView(backup: backup, now: { .bySystemClock }).hosted(in: tab)
        }
        // The passcode and the paired devices are stored outside the corrupt database, so they are still enforced.
        let policy = AdmissionPolicy(publicAddress: try ListenerConfiguration(self).policy.publicAddress)
        let control = AccessControl(access: try access(), policy: policy)
        let routes = control.protectRoutes(tabs.routes + pages)
        let server = try HTTPServer(options: HTTPServer.Options(port: port), routes: routes) {
            control.checkAccess(for: $0)
        }
        defer {
            tabs.closeAll()
            server.stop()
            lock.clearAddress()
        }
        let address = "http://127.0.0.1:\(server.port)"
        lock.append(address)
        try console.report(RecoveryReport(url: address)) { "Off can restore it for you at \(address)" }
        if !has(.noOpen) { SystemBrowser.open(address) }

        // The database is polled because `off restore` in another process can also restore it.
        let restoreTask = Task {
            while backup.isWorking || (try? managers()) == nil { try await Duration.milliseconds(500).sleepOnThread() }
        }
        let signalTask = Task {
            await signals.wait()
            restoreTask.cancel()
        }
        defer { signalTask.cancel() }
        return (try? await restoreTask.value) == nil ? nil : server.port
    }

    private static func quoteForShell(_ file: URL) -> String { "'\(file.path.replacing("'", with: "'\\''"))'" }
}

extension Moment {
    /// The current moment in the system time zone, for use when the calendar settings may be unreadable.
    static var bySystemClock: Moment { DayCalendar(zone: SystemClock().zone).moment(at: SystemClock().now) }
}

private struct RecoveryReport: Encodable {
    let url: String
    let alreadyRunning = false
    let damaged = true

    private enum CodingKeys: String, CodingKey {
        case url = "url"
        case alreadyRunning = "alreadyRunning"
        case damaged = "damaged"
    }
}
