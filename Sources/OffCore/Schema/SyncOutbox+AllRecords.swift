import OffStorage

extension SyncOutbox {
    /// Enqueues every record and every tombstone.
    package func enqueueAll() throws {
        for kind in RecordKind.all where kind.syncs {
            try database.execute(
                """
                REPLACE INTO sync_outbox (kind, key, state) SELECT ?1, \(kind.sql.key), 'changed' FROM \(kind.table)
                UNION ALL SELECT ?1, key, 'changed' FROM record_copy WHERE kind = ?1
                """, kind.table)
        }
    }
}
