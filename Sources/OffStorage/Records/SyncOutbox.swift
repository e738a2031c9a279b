/// The queue of record keys that sync has not sent. It is maintained after the first sync, even while sync is off.
package struct SyncOutbox {
    package enum State: String, SQLRepresentable, Sendable {
        /// The record has never been uploaded.
        case new = "new"
        case changed = "changed"
        /// The record is in a file that is being uploaded. A concurrent save resets it to `changed`.
        case sending = "sending"
        /// A review found the record at the sync location.
        case found = "found"
    }

    package let database: Database

    package init(_ database: Database) { self.database = database }

    package init?(ifEnabledIn database: Database) throws {
        guard try database.value("SELECT keeps_outbox FROM sync_run") == true else { return nil }
        self.init(database)
    }

    package func enqueue(_ key: String, of kind: RecordKind, isNew: Bool = false) throws {
        try database.execute(
            """
            INSERT INTO sync_outbox (kind, key, state) VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET state = iif(state = 'new', 'new', 'changed')
            """, kind.table, key, isNew ? State.new : .changed)
    }

    func dequeueIfNew(_ key: String, of kind: RecordKind) throws -> Bool {
        try database.execute("DELETE FROM sync_outbox WHERE kind = ? AND key = ? AND state = 'new'", kind.table, key)
            > 0
    }
}

extension Database {
    /// Marks the records as restored from a backup, so that unread remote tombstones do not delete them.
    /// - Parameter currentDatabase: The database that is being replaced, or `nil` if it is unreadable.
    package func markAsRestored(over currentDatabase: Database?) throws {
        let wasSynced = (try? currentDatabase?.value("SELECT keeps_outbox FROM sync_run")) == true
        try execute("DELETE FROM sync_outbox")
        try execute(
            """
            INSERT INTO sync_run (only, token, keeps_outbox, is_restored) VALUES (1, '', ?1, 1)
            ON CONFLICT DO UPDATE SET token = '', keeps_outbox = keeps_outbox OR ?1, needs_review = 1, is_restored = 1
            """, wasSynced)
    }
}
