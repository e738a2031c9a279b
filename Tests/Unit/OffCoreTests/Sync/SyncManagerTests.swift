import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation

@MainActor
struct SyncManagerTests {
    let clock = MockClock(now: instant("2026-03-18T09:00:00Z"))
    let service: MockSyncService
    let manager: SyncManager

    init() {
        service = MockSyncService(
            status: SyncSnapshot(kind: .directory, location: "/sync", deviceName: "Laptop"), clock: clock)
        manager = SyncManager(service: service)
        manager.load()
    }

    /// Advances the clock by `seconds` and returns whether `syncIfDue` ran a sync.
    private func syncs(after seconds: Double) async -> Bool {
        let before = service.script.runs.count
        clock.now += seconds
        await manager.syncIfDue(at: clock.now)
        return service.script.runs.count > before
    }

    @Test func syncRunsAtStartEvery45SecondsAndAfterSave() async {
        #expect(await syncs(after: 0))
        #expect(await !syncs(after: 44))
        #expect(await syncs(after: 1))
        service.script.hasPendingChanges = true
        #expect(await syncs(after: 5))
        #expect(await syncs(after: -86_400 * 2))
        #expect(service.script.runs == [.thorough, .routine, .routine, .thorough])
    }

    @Test func sendNowTriggersOneUrgentRunUnlessAuthenticationFailed() async {
        #expect(await syncs(after: 0))
        manager.sendNow()
        #expect(await syncs(after: 1))
        #expect(await !syncs(after: 1))
        service.script.failure = .signInRefused(host: "cloud.test")
        #expect(await syncs(after: 45))
        manager.sendNow()
        #expect(await !syncs(after: 1))
        #expect(service.script.runs == [.thorough, .urgent, .routine])
    }

    @Test func failuresBackOffAndPreserveLastSuccess() async {
        await manager.sync(at: clock.now)
        service.script.failure = .locationFull(location: "/sync")
        #expect(await syncs(after: 300))
        #expect(await syncs(after: 30))
        #expect(await !syncs(after: 59))
        #expect(await syncs(after: 1))
        manager.load()
        #expect(manager.error == .locationFull(location: "/sync"))
        #expect(manager.status?.lastSuccess == instant("2026-03-18T09:00:00Z"))
    }

    @Test func authenticationFailureSuspendsSyncUntilSuccessfulRun() async throws {
        service.script.failure = .signInRefused(host: "cloud.test")
        #expect(await syncs(after: 0))
        #expect(await !syncs(after: 86_400))

        service.script.failure = nil
        _ = try service.sync(.thorough)
        manager.load()
        #expect(manager.error == nil)
        #expect(await syncs(after: 1))
    }

    @Test(arguments: [
        (SyncSetup(location: "Dropbox", passphrase: "long enough"), "invalidFolder"),
        (SyncSetup(location: "/sync", passphrase: "short"), "invalidPassphrase"),
        (SyncSetup(kind: .webdav, location: "ftp://cloud.test", passphrase: "long enough"), "invalidAddress"),
        (SyncSetup(kind: .webdav, location: "https://a:b@cloud.test", passphrase: "long enough"), "passwordInAddress"),
    ])
    func connectRejectsInvalidSetupWithoutRequest(setup: SyncSetup, code: String) async {
        await manager.disconnect()
        #expect(await !manager.connect(setup, at: clock.now))
        #expect(manager.error?.code == code)
        #expect(!manager.isOn && service.script.runs.isEmpty)
    }

    @Test func disabledSyncFeatureHasNoManager() {
        var services = HostServices()
        services.sync = service
        func managers(isOn: Bool) -> AppManagers {
            AppManagers(
                storage: .mock(MockDatabase()), configuration: AppConfiguration([.sync: isOn]), services: services)
        }
        #expect(managers(isOn: true).sync != nil)
        #expect(managers(isOn: false).sync == nil)
    }
}
