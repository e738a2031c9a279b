import OffStorage

extension Migration {
    /// `AUTOINCREMENT` prevents id reuse, so a late response cannot update an event recorded after an erase.
    static let analytics = Migration(
        """
        CREATE TABLE analytics_event (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            at INTEGER NOT NULL,
            name TEXT NOT NULL,
            delivery TEXT NOT NULL CHECK (delivery IN ('local', 'waiting', 'sent'))
        ) STRICT;
        """)
}
