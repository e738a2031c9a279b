import Foundation
import OffApp
import OffCore
import OffFoundation
import OffLibrary
import OffShield
import OffStorage
import OffSync

/// The wrappers of Apple frameworks that the app target provides. They contain no app logic.
public struct PhoneServices: Sendable {
    let notifications: any LocalNotifications
    let keychain: any Keychain
    let crypto: any SyncCryptography
    let directories: any BookmarkedDirectories
    let markdown: @Sendable (String) -> [MarkdownRun]
    let sharedFiles: (any ShieldFiles)?
    /// `nil` in the build for a free developer account, which cannot use Screen Time.
    private var screenTime: (system: any ScreenTime, permission: any ScreenTimePermission)?

    /// - Parameter sharedFiles: `nil` if the app was signed without its app group.
    public init(
        notifications: any LocalNotifications, keychain: any Keychain, crypto: any SyncCryptography,
        directories: any BookmarkedDirectories, markdown: @escaping @Sendable (String) -> [MarkdownRun],
        sharedFiles: (any ShieldFiles)?
    ) {
        self.notifications = notifications
        self.keychain = keychain
        self.crypto = crypto
        self.directories = directories
        self.markdown = markdown
        self.sharedFiles = sharedFiles
    }

    public func blocking(with system: any ScreenTime, permission: any ScreenTimePermission) -> PhoneServices {
        var services = self
        services.screenTime = (system, permission)
        return services
    }

    func hostServices(for storage: Storage, http: any HTTPClient) -> HostServices {
        var host = HostServices()
        host.http = http
        host.reminders = ReminderServices(notifier: PhoneNotifier(notifications: notifications))
        host.library = StandardLibraryService(client: http) { [markdown] in markdown($0).blocks }
        host.sync = FileSyncService(storage: storage, client: http, crypto: crypto, directories: directories)
        if let screenTime, let sharedFiles {
            let engine = ShieldEngine(screenTime: screenTime.system, files: sharedFiles)
            host.shield = ShieldServices(engine: engine, permission: screenTime.permission)
        }
        return host
    }
}
