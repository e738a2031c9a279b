import OffRules
import OffStorage

extension RecordKind {
    /// The only registry of record kinds, in export order.
    package static let all: [RecordKind] = [
        SettingSnapshot.kind,
        BaselineRating.kind,
        PlanSnapshot.kind,
        BreakSnapshot.kind,
        EnforcedRuleSet.kind,
        CheckInSnapshot.kind,
        UrgeSnapshot.kind,
        QuietTime.kind,
        Trial.kind,
        UsageInterval.kind,
        Watch.kind,
        MoodSnapshot.kind,
        InsightSnapshot.kind,
    ]

    /// The tables that store no record kind. Database backups include them; exports and sync files do not.
    static let localTables = [
        "analytics_event", "day_tally", "latest_day", "library_article", "library_index", "past_import", "past_zone",
        "record_copy",
        "undone_import", "sync_author", "sync_device", "sync_file", "sync_kept", "sync_outbox", "sync_run",
    ]
}

extension RecordKind {
    package static func named(_ table: String) -> RecordKind? { all.first { $0.table == table } }

    /// Returns the SQL that creates the tables added in `format`.
    static func tables(newIn format: Int) -> String {
        all.compactMap { kind in
            guard let new = kind.newTable, new.format == format else { return nil }
            let timestamp = new.columns.contains("updated_at") ? "" : "updated_at INTEGER, "
            return
                "CREATE TABLE \(kind.table) (origin INTEGER NOT NULL DEFAULT 0, extra TEXT, \(timestamp)\(new.columns)) STRICT;"
        }
        .joined(separator: "\n")
    }
}
