import OffAccounts
import OffApp
import OffStorage

extension HostServices {
    /// Creates a client for each account in `services.json`, without sending a request.
    ///
    /// An invalid file must not block access to the data, so it adds no clients, and `off doctor` reports the error.
    mutating func configureAccounts(in directory: DataDirectory?) {
        guard let directory, let accounts = try? ServiceAccounts(in: directory) else { return }
        extensionListings.merge(accounts.extensionListings) { _, configured in configured }
        analytics = accounts.telemetryDeck.map { TelemetryDeckService(account: $0, client: http) }
        purchases = accounts.revenueCat.map { RevenueCatService(account: $0, client: http) }
    }
}
