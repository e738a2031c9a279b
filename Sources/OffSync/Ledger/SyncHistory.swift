import Foundation
import OffCore
import OffRules
import OffStorage

/// Read-only queries on the ledger that do not start a run.
struct SyncHistory {
    let database: Database

    func loadKnownFiles() throws -> Set<String> {
        Set(try database.rows("SELECT path FROM sync_file") { try $0.value(0) })
    }

    func loadLastSuccess() throws -> Date? { try database.value("SELECT last_success FROM sync_run") }

    func loadRemovalBackupTime() throws -> Date? { try database.value("SELECT backup_before_removal FROM sync_run") }

    /// Returns whether the outbox is unreliable, as it is before the first sync and after a restore or an update.
    func needsReview() throws -> Bool { try database.value("SELECT needs_review FROM sync_run") ?? true }

    func hasUnsent(withUsage: Bool) throws -> Bool {
        try database.value(
            """
            SELECT EXISTS (SELECT 1 FROM sync_outbox WHERE kind < ?1) OR EXISTS (SELECT 1 FROM sync_outbox WHERE kind > ?1)
            OR EXISTS (SELECT 1 FROM undone_import WHERE NOT is_sent)
            OR EXISTS (SELECT 1 FROM sync_kept WHERE NOT is_sent)
            """, withUsage ? "" : UsageInterval.kind.table) == true || needsReview()
    }

    func loadDeviceNames(besides id: String) throws -> [String] {
        try database.rows("SELECT DISTINCT name FROM sync_device WHERE folder NOT GLOB ? ORDER BY name", "*-\(id)") {
            try $0.value(0)
        }
    }

    /// Returns the conflicts, newest day first. An edit without a recorded author is attributed to `ownName`.
    func conflictingCheckIns(ownName: String) throws -> [ConflictingCheckIn] {
        let checkIns = try database.records(CheckInSnapshot.self, where: "json_array_length(history, '$.others') > 0")
        return try checkIns.reversed().flatMap(\.otherEdits).map { otherEdit in
            ConflictingCheckIn(
                id: otherEdit.id,
                device: try database.value("SELECT device FROM sync_author WHERE stamp = ?", otherEdit.at) ?? ownName,
                checkIn: CheckInSnapshot(otherEdit.fullDraft, day: otherEdit.day, updatedAt: otherEdit.at))
        }
    }
}
