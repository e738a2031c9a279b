/// Exchanges records with the user's other devices. A host without sync support provides none.
package protocol SyncService: Sendable {
    /// Returns `nil` if sync is not configured. It is fast and makes no network request.
    func status() throws -> SyncSnapshot?
    /// Returns the paths of the file-syncing programs' directories that exist on this device.
    func findSharedDirectories() -> [String]
    /// Returns the number of devices that have files at the location in `setup`. It needs no passphrase.
    func deviceCount(at setup: SyncSetup) async throws -> Int
    /// Syncs once with `setup`, and saves `setup` only on success.
    func connect(_ setup: SyncSetup) async throws -> SyncReport
    /// Deletes the configuration. Local and remote records are kept.
    func disconnect() async throws
    func sync(_ mode: SyncMode) async throws -> SyncReport
    /// Reads the location and validates the passphrase, without writing.
    func check() async throws
    /// Returns whether there are unsent changes other than measured usage.
    func hasPendingChanges() async -> Bool
}

package enum SyncMode: Sendable {
    /// Lists every file and sends all pending changes.
    case thorough
    /// Skips full volumes and batches measured usage. If there is nothing to transfer it does not write to the
    /// database, because a write makes the server reload.
    case routine
    /// Behaves like `routine`, but also sends measured usage immediately.
    case urgent
}
