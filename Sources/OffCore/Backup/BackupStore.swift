import Foundation

/// The part of a `BackupStore` that makes a safety copy before records are removed.
package protocol BackupWriter: Sendable {
    /// Creates and verifies a backup. If `file` is set, the backup is written there and is not listed.
    func backUp(_ reason: BackupSnapshot.Reason, to file: URL?, at instant: Date) throws -> BackupSnapshot
}

/// Stores complete copies of the data. Every method except `listBackups()` may be slow.
package protocol BackupStore: BackupWriter {
    /// Returns the backups from newest to oldest.
    func listBackups() throws -> [BackupSnapshot]
    /// Returns whether the database has no records to back up.
    func isEmpty() throws -> Bool
    /// Reads all of `backup`, and throws if it could not be restored.
    func verify(_ backup: BackupSnapshot) throws
    func remove(_ backup: BackupSnapshot) throws
    /// Saves the current data, even if corrupt, and replaces it with `file`. An invalid `file` changes nothing.
    func restore(from file: URL, named name: String, at instant: Date) throws -> RestoreReport
    /// Removes every record, setting, secret and backup.
    func eraseEverything() throws
    /// `nil` if the data has never been erased.
    func getLastEraseTime() -> Date?
}
