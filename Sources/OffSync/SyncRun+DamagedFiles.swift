import Foundation
import OffCore
import OffStorage

extension SyncRun {
    /// Removes this device's files that are empty or fail their checksum. The next listing reports them as lost, and the
    /// review that follows resends their records.
    /// - Returns: Whether a file was removed.
    func removeDamagedOwnFiles(among listedFiles: [SyncPath], mode: SyncMode) async throws -> Bool {
        let ownFiles = Dictionary(
            listedFiles.filter { $0.device == connection.deviceDirectory }.map { ($0.description, $0) }
        ) { first, _ in first }
        let knownPaths: [String] = try database.rows("SELECT path FROM sync_file ORDER BY number DESC") {
            try $0.value(0)
        }
        let knownFiles = remote.selectFilesToVerify(from: knownPaths.compactMap { ownFiles[$0] }, mode: mode)
        // A file that is not known is an interrupted upload, whose records are still in the outbox. After a restore it
        // can instead hold records that this database lacks, so it stays if it may be online only or still arriving.
        let unknownPaths =
            try SyncHistory(database: database).needsReview() ? [] : Set(ownFiles.keys).subtracting(knownPaths)
        var hasRemovedFile = false
        for path in knownFiles + unknownPaths.compactMap({ ownFiles[$0] }) {
            guard try await isDamaged(path, ifEmpty: !unknownPaths.contains(path.description)) else { continue }
            try await remote.remove(path)
            hasRemovedFile = true
        }
        return hasRemovedFile
    }

    private func isDamaged(_ path: SyncPath, ifEmpty: Bool) async throws -> Bool {
        try Task.checkCancellation()
        do {
            return !cipher.hasValidChecksum(try await remote.read(path))
        } catch SyncError.notDownloaded {
            return ifEmpty
        } catch SyncError.damagedSyncFile {
            return true
        }
    }
}
