/// Stores the app's navigation state as an address that persists across reloads.
@MainActor
public protocol AddressBar: Sendable {
    /// The path and query that the app was opened with, still percent-encoded, such as `/pause?site=x.com`.
    var initialAddress: String { get }

    /// Sets `address`, a path with an optional query, as the address that a reload restores.
    func show(_ address: String)

    /// Navigates to an `http` or `https` address, replacing the current page. Other schemes are ignored.
    func openExternalPage(for address: String)
}
