import OffStorage

extension Migration {
    /// Adds the undo log of imports. `change` contains the removed and written records as JSON.
    static let imports = Migration(
        """
        CREATE TABLE past_import (
            id TEXT PRIMARY KEY COLLATE NOCASE,
            imported_at INTEGER NOT NULL,
            format TEXT NOT NULL,
            name TEXT NOT NULL,
            added INTEGER NOT NULL CHECK (added >= 0),
            updated INTEGER NOT NULL CHECK (updated >= 0),
            change BLOB NOT NULL
        ) STRICT;
        """)
}
