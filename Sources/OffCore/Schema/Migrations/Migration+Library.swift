import OffStorage

extension Migration {
    /// Adds the article index cache. Built-in articles are in the executable, and read marks are a setting.
    static let library = Migration(
        """
        CREATE TABLE library_index (
            id INTEGER PRIMARY KEY CHECK (id = 1),
            address TEXT NOT NULL,
            etag TEXT,
            checked_at INTEGER NOT NULL
        ) STRICT;

        CREATE TABLE library_article (
            position INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            title TEXT NOT NULL,
            summary TEXT NOT NULL,
            category TEXT NOT NULL,
            occasions TEXT NOT NULL,
            markdown TEXT NOT NULL
        ) STRICT;
        """)
}
