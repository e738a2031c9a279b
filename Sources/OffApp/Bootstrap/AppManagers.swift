import Observation
import OffCore
import OffDesktop
import OffFoundation
import OffInsight
import OffRules
import OffTransfer

/// The container of all shared Managers, created once at the entry point. It has no state or logic of its own.
///
/// Commands and routes receive the container. Screens receive individual Managers instead.
@MainActor
package final class AppManagers {
    package let configuration: AppConfiguration
    /// Whether the storage is in-memory sample data.
    package let isDemo: Bool

    package let bootstrap: BootstrapManager
    package let stats = StatsManager()
    package let journal = JournalManager()
    package let clock: ClockManager
    package let settings: SettingsManager
    package let plan: PlanManager
    package let checkIn: CheckInManager
    package let checkInForm: CheckInFormManager
    package let attribute: AttributeManager
    package let urge: UrgeManager
    package let usage: UsageManager
    package let watch: WatchManager
    package let mood: MoodManager
    package let quiet: QuietManager
    package let trial: TrialManager
    package let shield: ShieldManager?
    package let gate: GateManager
    package let `guard`: GuardManager?
    package let dns: DNSManager?
    package let login: LoginManager?
    package let insight: InsightManager
    package let ai: AIManager?
    package let transfer: TransferManager
    package let backup: BackupManager
    package let sync: SyncManager?
    package let access: AccessManager?
    package let network: NetworkManager?
    package let reminder: ReminderManager?
    package let library: LibraryManager?
    package let analytics: AnalyticsManager?
    package let paywall: PaywallManager?
    package private(set) lazy var privacy = PrivacyManager { [weak self] in self?.outboundService($0) }
    package private(set) lazy var protection = ProtectionManager { [weak self] in self?.guards() ?? [] }

    /// The Managers that screens can read from the environment: `bootstrap`, and the Manager of each `Topic`.
    package private(set) lazy var all: [any AnyObject & Observable] = Topic.allCases.reduce(into: [bootstrap]) {
        all, topic in
        if let manager = topic.makeDefinition(for: self).manager, !all.contains(where: { $0 === manager }) {
            all.append(manager)
        }
    }

    package init(
        storage: Storage, clock: any WallClock = SystemClock(), configuration: AppConfiguration = AppConfiguration(),
        services: HostServices = HostServices()
    ) {
        self.configuration = configuration
        isDemo = storage.directory == nil
        bootstrap = BootstrapManager(takeChanges: storage.takeChanges)
        self.clock = ClockManager(store: storage.settings, clockStore: storage.clock, clock: clock)
        settings = SettingsManager(store: storage.settings)
        plan = PlanManager(store: storage.plans)
        checkIn = CheckInManager(store: storage.checkIns)
        checkInForm = CheckInFormManager(store: storage.settings)
        attribute = AttributeManager(store: storage.attributes)
        urge = UrgeManager(store: storage.urges)
        usage = UsageManager(store: storage.usage)
        watch = WatchManager(store: storage.watches, settings: storage.settings)
        mood = MoodManager(store: storage.moods)
        quiet = QuietManager(store: storage.quiet)
        trial = TrialManager(store: storage.trials)
        shield = services.shield.map { ShieldManager(store: storage.settings, services: $0, clock: clock) }
        gate = GateManager { [plan, urge, usage, quiet, trial, shield] in
            Gate(
                timeline: plan.timeline, trials: trial.trials, passes: urge.passes,
                pauseConfirmations: urge.pauseConfirmations,
                usage: usage.latestIntervals + usage.furthestDayIntervals, quietTimes: quiet.times,
                minutesReached: shield?.minutesReached ?? [])
        }
        `guard` = (configuration.isOn(.guard) ? services.extensionPackager : nil).map {
            GuardManager(packager: $0, listings: services.extensionListings)
        }
        login = services.loginItem.map(LoginManager.init)
        dns = (configuration.isOn(.guard) ? services.dns : nil).map {
            DNSManager(store: storage.dns, services: $0, clock: clock)
        }
        insight = InsightManager(store: storage.insights)
        ai = configuration.isOn(.ai) ? AIManager(storage: storage, client: services.http, clock: clock) : nil
        let backups = storage.makeBackupStore(reading: services.json)
        let imports = storage.imports { try backups.backUp(.beforeRemoval, to: nil, at: $0).file }
        transfer = TransferManager(store: imports, service: services.imports)
        backup = BackupManager(store: backups)
        sync = (configuration.isOn(.sync) ? services.sync : nil).map(SyncManager.init)
        access = services.access.map { AccessManager(store: storage.access, services: $0, clock: clock) }
        network = services.certificates.map { NetworkManager(store: storage.network, issuer: $0, clock: clock) }
        reminder = (configuration.isOn(.reminders) ? services.reminders : nil).map {
            ReminderManager(store: storage.settings, secrets: storage.secrets, services: $0)
        }
        library = (configuration.isOn(.library) ? services.library : nil).map {
            LibraryManager(store: storage.library, settings: storage.settings, service: $0, clock: clock)
        }
        analytics =
            configuration.isOn(.analytics)
            ? AnalyticsManager(
                store: storage.analytics, settings: storage.settings, service: services.analytics, clock: clock) : nil
        paywall = (configuration.isOn(.paywall) ? services.purchases : nil).map {
            PaywallManager(store: storage.paywall, service: $0, clock: clock)
        }
    }

    /// Reloads the topics that depend on the data written since the previous call. Call it after an event, a request
    /// or a command's write. It is cheap if nothing has changed.
    /// - Returns: The reloaded topics.
    @discardableResult
    package func applyChanges() -> Set<Topic> { bootstrap.applyChanges(to: self) }

    /// Reloads every topic. Call it when state outside the database may have changed, or to retry after a read error.
    package func refresh() { bootstrap.reloadAll(self) }
}
