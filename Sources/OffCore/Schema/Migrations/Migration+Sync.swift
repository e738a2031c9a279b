import OffStorage

extension Migration {
    /// Adds the tables that track sent and received sync data. They are empty until sync is configured.
    static let sync = Migration(
        """
        CREATE TABLE sync_version (
            kind TEXT NOT NULL,
            key TEXT NOT NULL,
            id TEXT NOT NULL,
            stamp INTEGER NOT NULL,
            value TEXT,
            ancestors TEXT NOT NULL,
            device TEXT NOT NULL,
            file INTEGER,
            standing TEXT NOT NULL CHECK (standing IN ('current', 'rival', 'dismissed')),
            PRIMARY KEY (kind, key, id)
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX sync_version_unsent ON sync_version (kind) WHERE file IS NULL;
        CREATE INDEX sync_version_rival ON sync_version (kind) WHERE standing = 'rival';

        CREATE TABLE sync_file (
            number INTEGER PRIMARY KEY,
            path TEXT NOT NULL UNIQUE
        ) STRICT;

        CREATE TABLE sync_device (
            folder TEXT PRIMARY KEY,
            name TEXT NOT NULL
        ) STRICT;

        CREATE TABLE sync_run (
            only INTEGER PRIMARY KEY CHECK (only = 1),
            token TEXT NOT NULL,
            last_success INTEGER
        ) STRICT;
        """)
}
