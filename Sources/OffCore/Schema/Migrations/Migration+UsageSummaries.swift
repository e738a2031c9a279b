import OffStorage

extension Migration {
    /// Creates the cache table of `SQLiteWatchStore`, and triggers that invalidate the Days affected by a changed row.
    static let dayUsageSummarySchema =
        """
        CREATE TABLE day_tally (
            day INTEGER PRIMARY KEY,
            is_watched INTEGER NOT NULL,
            minutes REAL NOT NULL,
            is_estimated INTEGER NOT NULL,
            browser_minutes REAL,
            beyond_minutes REAL NOT NULL,
            disconnected TEXT,
            is_whole INTEGER NOT NULL
        ) STRICT;
        """
        + [
            ("watch", "day = ROW.day"),
            ("usage", "day BETWEEN ROW.day AND ROW.day + 1"),
            ("quiet_time", "day BETWEEN ROW.start_at / 86400000 - 2 AND ROW.end_at / 86400000 + 2"),
            ("plan", "day >= ROW.effective_from"),
            // REPLACE fires no trigger for the deleted row, and a break lasts up to 366 Days.
            ("plan_break", "day >= ROW.first_day - 366"),
            ("setting", "ROW.key = 'days'"),
        ].flatMap { (table: String, days: String) in
            [("INSERT", "NEW"), ("DELETE", "OLD")].map { (change: String, row: String) in
                """
                CREATE TRIGGER \(table)_\(row.lowercased()) AFTER \(change) ON \(table)
                BEGIN DELETE FROM day_tally WHERE \(days.replacing("ROW", with: row)); END;
                """
            }
        }.joined()
}
