import Foundation
import OffFoundation
import Synchronization

/// A mock for previews and tests, which transfers no records.
package final class MockSyncService: SyncService {
    package struct Script: Sendable {
        package var status: SyncSnapshot?
        /// The error that every remote operation throws while it is set.
        package var failure: SyncError?
        package var hasPendingChanges = false
        package var runs: [SyncMode] = []
    }

    private let state: Mutex<Script>
    private let clock: any WallClock

    package init(status: SyncSnapshot? = nil, clock: any WallClock = SystemClock()) {
        state = Mutex(Script(status: status))
        self.clock = clock
    }

    package var script: Script {
        get { state.withLock { $0 } }
        set { state.withLock { $0 = newValue } }
    }

    package func status() -> SyncSnapshot? { script.status }
    package func disconnect() { script.status = nil }
    package func hasPendingChanges() -> Bool { script.hasPendingChanges }

    package func findSharedDirectories() -> [String] { ["~/Dropbox"] }

    package func deviceCount(at setup: SyncSetup) throws -> Int {
        try check()
        return script.status.map { $0.otherDevices.count + 1 } ?? 0
    }

    package func check() throws {
        if let failure = script.failure { throw failure }
    }

    package func connect(_ setup: SyncSetup) throws -> SyncReport {
        try check()
        script.status = SyncSnapshot(kind: setup.kind, location: setup.location, deviceName: setup.deviceName)
        return try sync(.thorough)
    }

    package func sync(_ mode: SyncMode) throws -> SyncReport {
        script.runs.append(mode)
        try check()
        script.hasPendingChanges = false
        script.status?.lastSuccess = clock.now
        return SyncReport()
    }
}
