import Foundation
import OffStorage

extension Migration {
    /// Adds a timestamp and an origin to every record, converts a plan's rule to an array, and replaces the sync ledger
    /// with an outbox.
    static let records = Migration(
        ["setting", "baseline", "plan", "plan_break", "check_in", "urge", "usage", "mood", "insight"].map {
            "ALTER TABLE \($0) ADD origin INTEGER NOT NULL DEFAULT 0; ALTER TABLE \($0) ADD extra TEXT;"
        }.joined()
            + """
            ALTER TABLE plan ADD updated_at INTEGER;
            ALTER TABLE plan ADD source TEXT;
            ALTER TABLE plan ADD set_aside INTEGER DEFAULT 0;
            UPDATE plan SET rules = '[' || rules || ']';
            ALTER TABLE plan_break ADD source TEXT;
            ALTER TABLE check_in ADD source TEXT;
            ALTER TABLE check_in ADD history TEXT CHECK (history IS NULL OR json_valid(history));
            ALTER TABLE check_in ADD measurement_wrong INTEGER;
            ALTER TABLE usage ADD updated_at INTEGER;
            ALTER TABLE usage ADD is_feed INTEGER;
            ALTER TABLE urge RENAME TO old_urge;
            CREATE TABLE urge (
                id TEXT PRIMARY KEY COLLATE NOCASE,
                at INTEGER NOT NULL,
                day INTEGER NOT NULL,
                app TEXT,
                need TEXT,
                outcome TEXT NOT NULL,
                pass_start INTEGER,
                pass_end INTEGER CHECK ((pass_end IS NULL) = (pass_start IS NULL)),
                updated_at INTEGER,
                origin INTEGER NOT NULL DEFAULT 0,
                extra TEXT,
                is_feed INTEGER
            ) STRICT;
            INSERT INTO urge SELECT *, NULL FROM old_urge;
            DROP TABLE old_urge;
            CREATE INDEX urge_by_day ON urge (day);
            CREATE TABLE latest_day (only INTEGER PRIMARY KEY CHECK (only = 1), day INTEGER NOT NULL) STRICT;
            CREATE TABLE past_zone (day INTEGER NOT NULL, zone TEXT NOT NULL) STRICT;
            ALTER TABLE mood ADD updated_at INTEGER;
            UPDATE mood SET updated_at = (
                SELECT stamp + (json_extract(v.value, '$[1]') IS NOT mood.value) FROM sync_version AS v
                WHERE kind = 'mood' AND key = json_array(mood.day) AND standing = 'current');
            ALTER TABLE insight DROP details;
            \(RecordKind.tables(newIn: 6))
            \(dayUsageSummarySchema)

            CREATE TABLE record_copy (
                kind TEXT NOT NULL,
                key TEXT NOT NULL,
                origin INTEGER NOT NULL,
                fields TEXT NOT NULL,
                is_removed INTEGER NOT NULL,
                PRIMARY KEY (kind, key, origin)
            ) STRICT, WITHOUT ROWID;
            ALTER TABLE past_import ADD origin INTEGER NOT NULL DEFAULT 0;
            CREATE TABLE undone_import (origin INTEGER PRIMARY KEY, is_sent INTEGER NOT NULL DEFAULT 0) STRICT;

            ALTER TABLE sync_run ADD keeps_outbox INTEGER NOT NULL DEFAULT 1;
            ALTER TABLE sync_run ADD needs_review INTEGER NOT NULL DEFAULT 1;
            ALTER TABLE sync_run ADD is_restored INTEGER NOT NULL DEFAULT 0;
            ALTER TABLE sync_run ADD backup_before_removal INTEGER;
            CREATE TABLE sync_outbox (
                kind TEXT NOT NULL,
                key TEXT NOT NULL,
                state TEXT NOT NULL,
                PRIMARY KEY (kind, key)
            ) STRICT, WITHOUT ROWID;
            CREATE TABLE sync_kept (part TEXT PRIMARY KEY, is_sent INTEGER NOT NULL) STRICT;
            CREATE TABLE sync_author (stamp INTEGER PRIMARY KEY, device TEXT NOT NULL) STRICT;
            """
    ) { database in
        try FirstRelease.markHabits(in: database)
        try FirstRelease.migrateImports(in: database)
        try FirstRelease.migrateLedger(in: database)
        try database.execute(script: "ALTER TABLE past_import DROP change; DROP TABLE sync_version")
    }
}
