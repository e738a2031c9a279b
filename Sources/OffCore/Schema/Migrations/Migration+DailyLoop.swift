import OffStorage

extension Migration {
    /// Days are stored as days since 1970-01-01, and instants as milliseconds since that date.
    static let dailyLoop = Migration(
        """
        CREATE TABLE plan (
            id TEXT PRIMARY KEY COLLATE NOCASE,
            created_at INTEGER NOT NULL,
            effective_from INTEGER NOT NULL,
            name TEXT NOT NULL CHECK (name <> ''),
            rules TEXT NOT NULL CHECK (json_valid(rules)),
            reason TEXT NOT NULL,
            replacement TEXT NOT NULL
        ) STRICT;

        CREATE TABLE plan_break (
            id TEXT PRIMARY KEY COLLATE NOCASE,
            first_day INTEGER NOT NULL,
            last_day INTEGER NOT NULL CHECK (last_day >= first_day),
            updated_at INTEGER
        ) STRICT;

        CREATE TABLE check_in (
            day INTEGER PRIMARY KEY,
            adherence TEXT CHECK (adherence IN ('yes', 'partly', 'no')),
            clarity INTEGER CHECK (clarity BETWEEN 1 AND 10),
            focus INTEGER CHECK (focus BETWEEN 1 AND 10),
            energy INTEGER CHECK (energy BETWEEN 1 AND 10),
            drive INTEGER CHECK (drive BETWEEN 1 AND 10),
            control INTEGER CHECK (control BETWEEN 1 AND 10),
            patience INTEGER CHECK (patience BETWEEN 1 AND 10),
            urge_level INTEGER CHECK (urge_level BETWEEN 0 AND 3),
            note TEXT NOT NULL,
            updated_at INTEGER NOT NULL
        ) STRICT;

        CREATE TABLE baseline (
            attribute TEXT PRIMARY KEY,
            rating INTEGER NOT NULL CHECK (rating BETWEEN 1 AND 10),
            updated_at INTEGER NOT NULL
        ) STRICT;

        CREATE TABLE urge (
            id TEXT PRIMARY KEY COLLATE NOCASE,
            at INTEGER NOT NULL,
            day INTEGER NOT NULL,
            app TEXT,
            need TEXT,
            outcome TEXT NOT NULL CHECK (outcome IN ('abandoned', 'resisted', 'gaveIn')),
            pass_start INTEGER,
            pass_end INTEGER CHECK ((pass_end IS NULL) = (pass_start IS NULL)),
            updated_at INTEGER
        ) STRICT;
        CREATE INDEX urge_by_day ON urge (day);

        CREATE TABLE usage (
            day INTEGER NOT NULL,
            start_at INTEGER NOT NULL,
            end_at INTEGER NOT NULL CHECK (end_at > start_at),
            app TEXT NOT NULL,
            source TEXT NOT NULL,
            estimated INTEGER NOT NULL CHECK (estimated IN (0, 1)),
            PRIMARY KEY (day, start_at, end_at, app, source)
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE mood (
            day INTEGER PRIMARY KEY,
            value REAL NOT NULL CHECK (value BETWEEN 1 AND 5),
            source TEXT NOT NULL
        ) STRICT;

        CREATE TABLE insight (
            week INTEGER PRIMARY KEY,
            text TEXT NOT NULL,
            worded_by TEXT NOT NULL,
            details TEXT CHECK (details IS NULL OR json_valid(details)),
            updated_at INTEGER
        ) STRICT;

        CREATE TABLE setting (
            key TEXT PRIMARY KEY,
            value TEXT NOT NULL CHECK (json_valid(value)),
            updated_at INTEGER NOT NULL
        ) STRICT;
        """)
}
