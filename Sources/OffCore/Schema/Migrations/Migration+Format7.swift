import Foundation
import OffFoundation
import OffRules
import OffStorage

extension Migration {
    /// The SQL that takes database format 6 to format 7.
    static let format7Statements: [String] = [
        RecordKind.tables(newIn: 7),
        "ALTER TABLE past_import ADD is_synced_by_v1 INTEGER NOT NULL DEFAULT 0;",
        """
        ALTER TABLE plan ADD parents TEXT;
        ALTER TABLE plan ADD changed_parts TEXT;
        ALTER TABLE plan ADD weekdays INTEGER;
        CREATE INDEX plan_ancestry ON plan (effective_from, created_at, id, set_aside, parents, source);
        CREATE TRIGGER enforced_rule_set_new AFTER INSERT ON enforced_rule_set
        BEGIN DELETE FROM day_tally WHERE day BETWEEN NEW.first_day AND NEW.last_day + 1; END;
        CREATE TRIGGER enforced_rule_set_old AFTER DELETE ON enforced_rule_set
        BEGIN DELETE FROM day_tally WHERE day BETWEEN OLD.first_day AND OLD.last_day + 1; END;
        UPDATE sync_run SET needs_review = 1;
        """,
        // One setting for each read article: see `SetSettingKey`.
        """
        INSERT OR IGNORE INTO setting (key, value, updated_at, origin)
        SELECT 'articlesRead.' || element.value, 'true', setting.updated_at, setting.origin
        FROM setting, json_each(setting.value) AS element WHERE setting.key = 'articlesRead' AND element.type = 'text';
        """,
    ]

    static let format7 = Migration(format7Statements.joined(separator: "\n")) { database in
        try FirstRelease.markSyncedImports(in: database)
        for id: RecordID in try database.rows("SELECT id FROM plan", as: { try $0.value(0) }) {
            for version in try database.records(PlanSnapshot.self, where: "id = ?", id) {
                try database.execute("UPDATE plan SET weekdays = ? WHERE id = ?", version.weekdays, id)
            }
        }
        try addAncestryToUnsentVersions(in: database)
        // Earlier formats accepted a quiet time of any length.
        let now = SystemClock().now
        for quietTime in try database.records(QuietTime.self, where: "end_at > ?", now) {
            guard quietTime.end > max(quietTime.start, now) + QuietTime.maximumLength else { continue }
            if let clamped = quietTime.clamped(arrivingAt: now) { try database.merge(clamped) }
        }
    }

    /// Turns each plan version that has not been synced into an edit of the version before it. It would otherwise replace
    /// the whole plan, including the edits of a device that was updated earlier.
    private static func addAncestryToUnsentVersions(in database: Database) throws {
        let unsentIDs: [RecordID] = try database.rows("SELECT key FROM sync_outbox WHERE kind = 'plan'") {
            try $0.value(0)
        }
        guard !unsentIDs.isEmpty else { return }
        let versions = try PlanTimeline(database.loadPlanRecords()).versions.filter { $0.source == nil }
        for (parent, version) in zip(versions, versions.dropFirst()) where unsentIDs.contains(version.id) {
            try database.execute(
                "UPDATE plan SET parents = ?, changed_parts = ? WHERE id = ? AND origin = 0", RecordIDList([parent.id]),
                JSONColumn(parent.draft.findChangedParts(in: version.draft)), version.id)
        }
    }
}
