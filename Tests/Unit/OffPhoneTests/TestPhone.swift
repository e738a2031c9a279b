import Foundation
import OffShield
import OffSodium
import OffSync
import Synchronization
import Testing
import WebUI

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffPhone
@testable import OffStorage

actor MockNotificationCenter: LocalNotifications {
    private(set) var pending: [LocalNotification] = []
    /// The number of notifications that `add` accepts before it throws.
    private var remainingCapacity = Int.max

    func setCapacity(_ count: Int) { remainingCapacity = count }

    func add(_ notification: LocalNotification) throws {
        guard remainingCapacity > 0 else { throw CancellationError() }
        remainingCapacity -= 1
        pending = pending.filter { $0.id != notification.id } + [notification]
    }

    func removePending(except ids: Set<String>) { pending.removeAll { $0.due != nil && !ids.contains($0.id) } }
}

/// Resolves every bookmark to the current value of `directory`.
final class MockBookmarkResolver: BookmarkedDirectories {
    let directory = Mutex<URL?>(nil)

    func open(_ bookmark: Data, _ work: (URL) throws -> Void) throws {
        guard let url = directory.withLock(\.self) else { throw CocoaError(.fileNoSuchFile) }
        try work(url)
    }

    func coordinate(_ item: URL, isWriting: Bool, _ work: () -> Void) { work() }
}

/// A `PhoneApp` with a real database and mocks of the Apple frameworks.
@MainActor
final class TestPhone {
    let temporaryDirectory = FileManager.default.temporaryDirectory.appending(path: "off-phone-\(UUID())")
    let (notificationCenter, keychain, bookmarks, files) = (
        MockNotificationCenter(), MockSecretStore(), MockBookmarkResolver(), MockShieldFiles()
    )
    let clock: MockClock
    var http: any HTTPClient = MockHTTPClient()
    var canBlock = true
    private(set) lazy var app = launchApp()

    /// `now` defaults to Wednesday 18 March 2026, 15:20 UTC, when the sample plan blocks Instagram until 19:00.
    init(_ scenario: Scenario? = .fourMonthsIn, at now: Date = Date(timeIntervalSince1970: 1_773_847_200)) throws {
        clock = MockClock(now: now)
        try FileManager.default.createDirectory(at: temporaryDirectory, withIntermediateDirectories: true)
        guard let scenario else { return }
        try DataDirectory(location).openDatabase().add(scenario.records(at: DayCalendar(zone: .gmt).moment(at: now)))
    }

    deinit { try? FileManager.default.removeItem(at: temporaryDirectory) }

    var location: URL { temporaryDirectory.appending(path: "Off") }
    var managers: AppManagers { get throws { try app.managers.get() } }
    var renderedHTML: String { Renderer(app.rootView).render().html }

    func launchApp() -> PhoneApp {
        var services = PhoneServices(
            notifications: notificationCenter, keychain: keychain, crypto: SodiumSyncCryptography(),
            directories: bookmarks,
            markdown: { [MarkdownRun($0, in: [(.other, 1)])] }, sharedFiles: files)
        if canBlock {
            services = services.blocking(with: MockScreenTime(), permission: MockScreenTimePermission(isGranted: true))
        }
        return PhoneApp(location: location, services: services, http: http, clock: clock)
    }

    func relaunch() { app = launchApp() }
}
