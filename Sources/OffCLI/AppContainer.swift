import OffApp
import OffCore
import OffCurl
import OffDNS
import OffDesktop
import OffFoundation
import OffImport
import OffLibrary
import OffMarkdown
import OffReminders
import OffScreens
import OffServer
import OffSodium
import OffStorage
import OffSync
import WebUI

/// The desktop composition root, which creates the managers, services and routes.
@MainActor
struct AppContainer {
    static let pagePaths = ["/", "/progress", "/library", "/settings", "/plan", "/check-in", "/pause", "/extension"]
    #if os(Linux)
        nonisolated static let http = CurlClient()
    #else
        nonisolated static let http = URLSessionClient()
    #endif

    let storage: Storage
    let managers: AppManagers
    let dns: DNSGuard?

    /// Creates the managers and loads `topics`. Throws if the data cannot be read.
    init(storage: Storage, loading topics: Set<Topic> = Topic.all, loginItem: (any LoginItem)? = nil) throws {
        let configuration = try storage.directory.map { try AppConfiguration(contentsOf: $0.configurationFile) }
        var services = HostServices()
        services.http = Self.http
        services.library = StandardLibraryService(client: services.http, parse: MarkdownReader.blocks)
        services.loginItem = loginItem
        services.extensionListings = EmbeddedExtension.listings
        services.configureAccounts(in: storage.directory)
        services.access = .desktop
        services.certificates = GnuTLSIssuer()
        services.sync = FileSyncService(storage: storage, client: services.http, crypto: SodiumSyncCryptography())
        services.extensionPackager = EmbeddedExtension()
        services.dns = storage.directory == nil ? nil : .desktop
        services.reminders = .desktop(client: services.http)
        services.json = StreamingObjectReader()
        services.imports = FileImportService(browsers: storage.directory == nil ? nil : BrowserFinder())
        self.storage = storage
        managers = AppManagers(storage: storage, configuration: configuration ?? AppConfiguration(), services: services)
        dns = DNSGuard(managers)
        managers.bootstrap.bootstrap(managers, loading: topics)
        if let error = managers.bootstrap.error { throw error }
    }

    /// Returns all routes of the server. Each applies the changes that its request made.
    func routes(tabs: TabHost) -> [Route] {
        let pages = tabs.pages(at: Self.pagePaths) { [managers] tab in
            tab.connectDrafts(of: managers)
            tab.afterEvent = { managers.applyChanges() }
            return RootView(managers: managers).hosted(in: tab)
        }
        let routes: [Route] =
            tabs.routes + pages + OfflineRoutes.routes(managers, pages: Self.pagePaths) + GuardAPI.routes(managers)
            + (dns?.routes ?? []) + PreviewGallery.routes(on: tabs)
        return routes.map { $0.appendingAction { [managers] in managers.applyChanges() } }
    }

    /// Starts the server's periodic background work. It is called about once a second and must not block.
    func tick() {
        let now = managers.clock.currentMoment()
        managers.backup.tick(at: now)
        managers.sync?.tick(at: now.instant)
        dns?.tick()
        Task { await managers.bootstrap.sendDueReminders(managers) }
    }
}
