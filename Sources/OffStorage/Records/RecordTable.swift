import Foundation

/// Accesses the records of one kind within one transaction.
///
/// A record is the merge of its copies, at most one per `Origin`. A single copy is stored as the row itself. Multiple
/// copies are stored in `record_copy`, and the row is their merge. Undoing an import on any device deletes its copies
/// and merges the remaining ones, so data from other origins is preserved.
package final class RecordTable {
    package typealias Copies = [Origin: RecordCopy]

    package let kind: RecordKind
    private let database: Database
    private let outbox: SyncOutbox?
    private var hasCopies: Bool

    package init(_ kind: RecordKind, in database: Database) throws {
        (self.kind, self.database) = (kind, database)
        outbox = kind.syncs ? try SyncOutbox(ifEnabledIn: database) : nil
        hasCopies = try database.value("SELECT EXISTS (SELECT 1 FROM record_copy WHERE kind = ?)", kind.table) == true
    }

    package func copies(of key: String) throws -> Copies {
        var copies = Copies()
        if hasCopies {
            let sql = "SELECT origin, fields, is_removed FROM record_copy WHERE kind = ? AND key = ?"
            try database.forEachRow(sql, kind.table, key) { row in
                let fields: JSONColumn<[String: Cell]> = try row.value(1)
                copies[try row.value(0)] = try kind.copy(ofFields: fields.value, isRemoved: row.value(2))
            }
        }
        guard copies.isEmpty else { return copies }
        let columnCount = Int32(kind.columns.count)
        _ = try database.rows(kind.sql.select, binding: kind.parts(ofKey: key)) { row in
            let extra: JSONColumn<[String: Cell]>? = try row.optional(columnCount + 1)
            copies[try row.value(columnCount)] = try kind.copy(
                of: (0..<columnCount).map(row.value), extra: extra?.value ?? [:])
        }
        return copies
    }

    /// Returns the merged copies for `key`, or `nil` if there is neither a record nor a tombstone.
    package func record(_ key: String) throws -> RecordCopy? { merged(try copies(of: key)) }

    /// Saves `copy` as a local user edit, and enqueues it for sync.
    package func save(_ copy: RecordCopy) throws {
        let key = kind.key(of: copy)
        let outbox = kind.isExportable(copy) ? outbox : nil
        let old = try outbox == nil ? nil : record(key)
        try store([.own: kind.superseding(old, with: copy)], under: key)
        try outbox?.enqueue(key, of: kind, isNew: old == nil)
    }

    package func merge(_ copy: RecordCopy, from origin: Origin = .own) throws {
        _ = try receive(copy, from: origin)
        try outbox?.enqueue(kind.key(of: copy), of: kind)
    }

    /// Removes the record for `key`. It writes a tombstone only if another device may have the record.
    package func remove(_ key: String) throws {
        guard let old = try record(key), !old.isRemoved else { return }
        guard let outbox, kind.isExportable(old), try !outbox.dequeueIfNew(key, of: kind) else {
            return try store([:], under: key)
        }
        try store([.own: kind.removal(of: old)], under: key)
        try outbox.enqueue(key, of: kind)
    }

    /// Imports `copy` from a user-selected file, and restores the record if it was removed.
    package func importCopy(_ copy: RecordCopy, from origin: Origin) throws {
        if let before = try receive(copy, from: origin).before, let after = try record(kind.key(of: copy)),
            after.isRemoved
        {
            _ = try receive(kind.superseding(kind.merge(before, after), with: copy), from: origin)
        }
        try outbox?.enqueue(kind.key(of: copy), of: kind)
    }

    package func importRemoval(of key: String, from origin: Origin) throws {
        guard let old = try record(key), !old.isRemoved else { return }
        _ = try receive(kind.removal(of: old), from: origin)
        try outbox?.enqueue(key, of: kind)
    }

    /// Merges `copy`. Returns the previous merged record and the resulting copies.
    package func receive(_ copy: RecordCopy, from origin: Origin) throws -> (before: RecordCopy?, after: Copies) {
        if !hasCopies, !copy.isRemoved, try write(copy, from: origin, with: kind.sql.insert) {
            database.recordChange(inTable: kind.table, key: kind.key(of: copy))
            return (nil, [origin: copy])
        }
        let key = kind.key(of: copy)
        let before = try copies(of: key)
        var after = before
        after[origin] = before[origin].map { kind.merge($0, copy) } ?? copy
        // The `own` copy is never reverted, so a copy that does not change it is redundant.
        if let ownCopy = after[.own] {
            after = after.filter { $0.key == .own || kind.merge(ownCopy, $0.value) != ownCopy }
        }
        if after != before { try store(after, under: key) }
        return (merged(before), after)
    }

    /// Deletes the copies with `origin`, and returns the number of records that changed.
    package func revertImport(_ origin: Origin) throws -> Int {
        let changed = try multiCopyKeys(of: origin).count { key in
            let before = try copies(of: key)
            let after = before.filter { $0.key != origin }
            try store(after, under: key)
            return merged(after) != merged(before)
        }
        try scheduleNotePurge(where: "origin = ?", [origin])
        database.recordChange(inTable: kind.table, key: nil)
        return changed + (try database.execute("DELETE FROM \(kind.table) WHERE origin = ?", origin))
    }

    /// Changes the origin of all copies from `origin` to `new`, and enqueues them for sync.
    package func reassignOrigin(_ origin: Origin, as new: Origin) throws {
        for key in try multiCopyKeys(of: origin) + keys(where: "origin = \(origin.rawValue)") {
            try outbox?.enqueue(key, of: kind)
        }
        try database.execute("UPDATE \(kind.table) SET origin = ? WHERE origin = ?", new, origin)
        try database.execute("UPDATE record_copy SET origin = ? WHERE kind = ? AND origin = ?", new, kind.table, origin)
    }

    /// Moves fields from `extra` into the columns that this version of Off has for them.
    package func migrateExtraFields() throws {
        for key in try keys(where: "extra IS NOT NULL") {
            let migratedCopies = try? copies(of: key).mapValues {
                try kind.copy(ofFields: kind.fields(of: $0), isRemoved: $0.isRemoved)
            }
            if let migratedCopies { try store(migratedCopies, under: key) }
        }
    }

    package func merged(_ copies: Copies) -> RecordCopy? {
        copies.values.reduce(nil) { merged, copy in merged.map { kind.merge($0, copy) } ?? copy }
    }

    /// Replaces all copies for `key`. Empty `copies` deletes the record without a tombstone.
    package func store(_ copies: Copies, under key: String) throws {
        database.recordChange(inTable: kind.table, key: key)
        try scheduleNotePurge(where: kind.sql.matching, kind.parts(ofKey: key))
        if let record = merged(copies), !record.isRemoved {
            _ = try write(record, from: copies.keys.max() ?? .own, with: kind.sql.replace)
        } else {
            _ = try database.rows(kind.sql.delete, binding: kind.parts(ofKey: key)) { _ in }
        }
        if hasCopies { try database.execute("DELETE FROM record_copy WHERE kind = ? AND key = ?", kind.table, key) }
        guard copies.count > 1 || copies.values.contains(where: \.isRemoved) else { return }
        hasCopies = true
        for (origin, copy) in copies {
            try database.execute(
                "INSERT INTO record_copy (kind, key, origin, fields, is_removed) VALUES (?, ?, ?, ?, ?)", kind.table,
                key, origin, JSONColumn(kind.fields(of: copy).filter { $0.value != .null }), copy.isRemoved)
        }
    }

    private func write(_ copy: RecordCopy, from origin: Origin, with sql: String) throws -> Bool {
        let extra = copy.extra.isEmpty ? nil : try JSONColumn(copy.extra)
        return try database.execute(sql, binding: copy.cells as [(any SQLValue)?] + [origin, extra]) > 0
    }

    /// Call before replacing or deleting the matching rows, so that their notes are purged from the write-ahead log.
    private func scheduleNotePurge(where condition: String, _ values: [(any SQLValue)?]) throws {
        guard kind.columns.contains("note") else { return }
        let sql = "SELECT 1 FROM \(kind.table) WHERE \(condition) AND note <> '' LIMIT 1"
        if try !database.rows(sql, binding: values, as: { _ in }).isEmpty { database.scheduleLogTruncation() }
    }

    private func keys(where condition: String) throws -> [String] {
        try database.rows("SELECT \(kind.sql.key) FROM \(kind.table) WHERE \(condition)") { try $0.value(0) }
    }

    private func multiCopyKeys(of origin: Origin) throws -> [String] {
        try database.rows("SELECT key FROM record_copy WHERE kind = ? AND origin = ?", kind.table, origin) {
            try $0.value(0)
        }
    }
}
