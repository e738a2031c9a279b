import Foundation
import OffCore
import OffDesktop
import OffFoundation
import OffTransfer

/// The platform-specific services that the host injects. A feature whose service is `nil` is unavailable.
package struct HostServices: Sendable {
    #if canImport(Darwin)
        package var http: any HTTPClient = URLSessionClient()
    #else
        /// Fails every request until the host injects a real client.
        package var http: any HTTPClient = MockHTTPClient()
    #endif
    package var imports: any ImportService = ExportImportService()
    package var json: any JSONObjectReader = FoundationObjectReader()
    package var access: AccessServices?
    package var certificates: (any CertificateIssuer)?
    package var sync: (any SyncService)?
    package var extensionPackager: (any ExtensionPackager)?
    package var dns: DNSServices?
    package var extensionListings: [GuardBrowser: URL] = [:]
    package var loginItem: (any LoginItem)?
    package var shield: ShieldServices?
    package var reminders: ReminderServices?
    package var library: (any LibraryService)?
    package var analytics: (any AnalyticsService)?
    package var purchases: (any PurchaseService)?

    package init() {}
}
