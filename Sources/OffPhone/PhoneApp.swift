import Foundation
import Observation
import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffRules
import OffScreens
import OffShield
import OffStorage
import OffUI

/// The interface for the iPhone app target. It contains all logic that needs no Apple framework, so every build
/// compiles it.
@MainActor @Observable
public final class PhoneApp {
    /// Selects the data set. The app target passes it, because Xcode's compiler flags do not apply to packages.
    public enum Build: Sendable {
        case mock, dev, prod
    }

    private(set) var managers: Result<AppManagers, any Error> = .failure(CancellationError())
    /// Non-`nil` while the database is too damaged to open.
    private(set) var recoveryManager: BackupManager?
    let inbox = LinkInbox()
    let services: PhoneServices
    let clock: any WallClock

    private let location: URL?
    private let http: any HTTPClient

    /// Creates and loads the Managers. If the data cannot be opened, `rootView` displays the error and recovery
    /// options.
    public convenience init(build: Build, services: PhoneServices) {
        let location = build == .mock ? nil : DataDirectory.standardLocation(for: build == .dev ? .dev : .prod)
        self.init(location: location, services: services, http: HostServices().http, clock: SystemClock())
    }

    /// - Parameter location: The data directory, or `nil` for in-memory sample data.
    init(location: URL?, services: PhoneServices, http: any HTTPClient, clock: any WallClock) {
        (self.location, self.services, self.http, self.clock) = (location, services, http, clock)
        open()
    }

    /// The root view. It refreshes on return to the foreground and handles links.
    public var rootView: some View { PhoneRootView(app: self).environment(inbox).environment(\.isPhone, true) }

    /// Returns whether the plan or a pass allows an app or site now. It records nothing.
    ///
    /// - Parameter name: An app ID, such as `instagram`, or a site address.
    public func mayOpen(_ name: String) throws -> Bool {
        let managers = try refreshedManagers()
        guard let question = Gate.Request(typed: name) else { throw UnknownAppError(name: name) }
        return managers.gate.evaluate(question, at: managers.clock.currentMoment()).decision == .allow
    }

    /// Calls `tick()` every second until the task is cancelled. Run it while the app is in the foreground.
    public func runClockLoop() async {
        // The request can present a system sheet, which must not delay the ticks.
        Task { await refreshScreenTime() }
        repeat { await tick() } while (try? await Task.sleep(for: .seconds(1))) != nil
    }

    /// Restores the Screen Time authorization and replaces expired tokens. Call it when iOS reports an expiry.
    public func refreshScreenTime() async {
        guard let managers = try? managers.get(), let shield = managers.shield else { return }
        await shield.restoreAuthorization()
        if shield.refreshTokens(at: managers.clock.currentMoment()) { managers.applyChanges() }
    }

    /// Publishes the shields, widget timeline and reminders, and flushes pending sync changes. Call it in a background
    /// task before the app is suspended.
    public func prepareForBackground() async {
        guard let managers = try? refreshedManagers() else { return }
        await publishState(managers)
        await managers.sync?.flush(at: clock.now)
        if !managers.applyChanges().isEmpty { await publishState(managers) }
    }

    func tick() async {
        guard let managers = try? managers.get() else { return }
        managers.bootstrap.tick(managers)
        managers.backup.tick(at: managers.clock.currentMoment())
        managers.sync?.tick(at: clock.now)
        await managers.bootstrap.sendDueReminders(managers)
    }

    func open() {
        managers = Result {
            let storage = try location.map(storage(at:)) ?? Scenario.fourMonthsIn.storage(clock: clock)
            let managers = AppManagers(
                storage: storage, clock: clock, services: services.hostServices(for: storage, http: http))
            managers.bootstrap.bootstrap(managers)
            return managers
        }
        recoveryManager = nil
        if case .failure(let error as any CodedError) = managers, error.isDamage, let location,
            let directory = try? DataDirectory(location, keychain: services.keychain)
        {
            recoveryManager = BackupManager(store: FileBackupStore(directory: directory))
        }
    }

    func refreshedManagers() throws -> AppManagers {
        // iOS may have launched Off before the first unlock, when its files were unreadable.
        if case .failure = managers, recoveryManager == nil { open() }
        let managers = try managers.get()
        managers.refresh()
        if let error = managers.bootstrap.error { throw error }
        return managers
    }

    private func storage(at location: URL) throws -> Storage {
        // Keychain items persist after the app is deleted, so a new installation clears them.
        if !FileManager.default.fileExists(atPath: location.path) { try? services.keychain.removeAll() }
        return try Storage(directory: DataDirectory(location, keychain: services.keychain))
    }

    private func publishState(_ managers: AppManagers) async {
        await managers.bootstrap.sendDueReminders(managers)
        guard let files = services.sharedFiles else { return }
        let (gate, now, zone) = (managers.gate.current, managers.clock.currentMoment(), clock.zone)
        let (plans, checkIns, usageSummaries) = (
            managers.plan.timeline, managers.checkIn.checkIns, managers.watch.usageSummaries
        )
        let limits = (try? ShieldStore(files).reachedLimits()) ?? []
        // If saving fails, the widget keeps the previous timeline, whose last entry asks the user to open Off.
        try? await Task.detached {
            try WidgetTimeline(
                gate: gate,
                dayHistory: { DayHistory(plans: plans, checkIns: checkIns, usageSummaries: usageSummaries, today: $0) },
                knownLimits: limits,
                from: now, in: zone
            ).save(in: files)
        }.value
    }
}

private struct UnknownAppError: LocalizedError {
    let name: String

    var errorDescription: String? { "\(name.quoted) is not \(AppOrSite.expectedText), such as instagram." }
}
