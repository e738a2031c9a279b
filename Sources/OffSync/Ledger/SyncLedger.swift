import Foundation
import OffCore
import OffRules
import OffStorage

/// One run's handle on the record of what this device has sent and read.
///
/// The ledger is stored in the synced database and uses no sequence counter. Whenever it may be stale, a review rereads
/// every file and sends the records that none contains. This handles a first sync, a lost file, a new location, a
/// restore and an update.
struct SyncLedger: Sendable {
    let database: Database
    private let token = UUID().uuidString

    /// Starts a run. After a restore or an erase, every write of this run throws `syncInterrupted`.
    init(_ database: Database) throws {
        self.database = database
        try database.execute(
            """
            INSERT INTO sync_run (only, token) VALUES (1, ?)
            ON CONFLICT DO UPDATE SET token = excluded.token, keeps_outbox = 1
            """, token)
    }

    func withTransaction<Value>(_ work: () throws -> Value) throws -> Value {
        try database.transaction {
            guard try database.value("SELECT token FROM sync_run") == token else { throw SyncError.syncInterrupted }
            return try work()
        }
    }

    /// Marks all records as unsent, and retries the stored unknown parts in case this version can decode them.
    func beginReview() throws {
        try withTransaction {
            var unknownParts = ReceivedBatch(device: "")
            try database.forEachRow("SELECT part FROM sync_kept") {
                unknownParts.add((try $0.value(0) as JSONColumn).value)
            }
            try database.execute(script: "DELETE FROM sync_kept; DELETE FROM sync_file; DELETE FROM sync_device")
            _ = try SyncMerge(self).merge([unknownParts])
            for kind in RecordKind.all { try RecordTable(kind, in: database).migrateExtraFields() }
            try SyncOutbox(database).enqueueAll()
            try database.execute(
                script: """
                    UPDATE sync_run SET needs_review = 1;
                    UPDATE sync_kept SET is_sent = 0;
                    UPDATE undone_import SET is_sent = 0;
                    """)
        }
    }

    func endReview() throws {
        try withTransaction {
            try database.execute(
                script: """
                    DELETE FROM sync_outbox WHERE state = 'found';
                    UPDATE sync_run SET needs_review = 0, is_restored = 0;
                    """)
        }
    }

    /// Returns the next batch of at most one file, or `nil` if nothing is pending. It is empty if the pending records
    /// no longer exist.
    func takeUnsent(for device: String, withUsage: Bool) throws -> SyncBatch? {
        try withTransaction {
            var batch = SyncBatch(device: device)
            batch.undone = try database.rows("SELECT origin FROM undone_import WHERE NOT is_sent") { try $0.value(0) }
            try database.execute("UPDATE sync_outbox SET state = 'changed' WHERE state = 'sending'")
            var (byteCount, keyCount) = (0, 0)
            for kind in RecordKind.all where kind.syncs && (withUsage || kind !== UsageInterval.kind) {
                let table = try RecordTable(kind, in: database)
                var lastKey: String?
                for key in try loadUnsentKeys(of: kind) {
                    guard byteCount < SyncBatch.byteTarget else { break }
                    for (origin, copy) in try table.copies(of: key) where kind.isExportable(copy) {
                        batch.add(copy, of: kind, from: origin)
                        byteCount += copy.byteCount
                    }
                    (lastKey, keyCount) = (key, keyCount + 1)
                }
                try database.execute(
                    "UPDATE sync_outbox SET state = 'sending' WHERE kind = ? AND key <= ?", kind.table, lastKey)
            }
            if keyCount == 0,
                let unknownParts: JSONColumn<SyncPart> = try database.value(
                    "SELECT part FROM sync_kept WHERE NOT is_sent")
            {
                batch.parts = [unknownParts.value]
            }
            return keyCount == 0 && batch.count == 0 ? nil : batch
        }
    }

    /// - Parameter path: The written file, or `nil` if `batch` was empty and no file was written.
    func markSent(_ batch: SyncBatch, in path: SyncPath?) throws {
        try withTransaction {
            if let path { try recordFile(path, from: batch.device) }
            let sentCount = try database.execute("DELETE FROM sync_outbox WHERE state = 'sending'")
            for origin in batch.undone { try markSent(undo: origin) }
            if sentCount == 0 { try batch.parts.forEach(storeUnknownPart) }
        }
    }

    func markSent(undo origin: Origin) throws {
        try database.execute("REPLACE INTO undone_import (origin, is_sent) VALUES (?, 1)", origin)
    }

    /// Stores a remote `part` that this version cannot decode.
    func storeUnknownPart(_ part: SyncPart) throws {
        try database.execute("REPLACE INTO sync_kept (part, is_sent) VALUES (?, 1)", JSONColumn(part))
    }

    func recordFile(_ path: SyncPath, from device: String) throws {
        try database.execute("REPLACE INTO sync_device (folder, name) VALUES (?, ?)", path.device, device)
        try database.execute("INSERT OR IGNORE INTO sync_file (path) VALUES (?)", path.description)
    }

    func recordRemovalBackup(at now: Date) throws {
        try withTransaction { _ = try database.execute("UPDATE sync_run SET backup_before_removal = ?", now) }
    }

    func finish(at now: Date) throws {
        try withTransaction { _ = try database.execute("UPDATE sync_run SET last_success = ?", now) }
    }

    /// Returns up to 8,000 keys, which is more than one file can hold.
    private func loadUnsentKeys(of kind: RecordKind) throws -> [String] {
        try database.rows("SELECT key FROM sync_outbox WHERE kind = ? ORDER BY key LIMIT 8000", kind.table) {
            try $0.value(0)
        }
    }
}
