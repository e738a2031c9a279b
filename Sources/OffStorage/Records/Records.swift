import OffFoundation

/// A collection of user records of all kinds, such as the contents of an export or an import.
///
/// Each kind declares its accessor, such as `checkIns`, in its own file.
package struct Records: Sendable {
    private var lists: [ObjectIdentifier: any Sendable] = [:]
    /// The record type of each entry in `lists`.
    private var recordTypes: [any StoredRecord.Type] = []

    package init() {}

    /// The records of `type`, in unspecified order.
    package subscript<Record: StoredRecord>(type: Record.Type = Record.self) -> [Record] {
        get { lists[ObjectIdentifier(type)] as? [Record] ?? [] }
        // Mutates in place, to avoid copying the array on each of up to 500,000 appends.
        _modify {
            if lists[ObjectIdentifier(type)] == nil { recordTypes.append(type) }
            var list = lists.removeValue(forKey: ObjectIdentifier(type)) as? [Record] ?? []
            defer { lists[ObjectIdentifier(type)] = list }
            yield &list
        }
    }

    package var isEmpty: Bool { recordTypes.allSatisfy { count(of: $0.kind) == 0 } }

    /// Returns the types that have a list in the receiver or in `other`, each once.
    func listRecordTypes(including other: Records) -> [any StoredRecord.Type] {
        recordTypes + other.recordTypes.filter { lists[ObjectIdentifier($0)] == nil }
    }

    package func count(of kind: RecordKind) -> Int {
        func count(_ type: (some StoredRecord).Type) -> Int { self[type].count }
        return count(kind.type)
    }

    /// Upserts `changes` into these records.
    package mutating func apply(_ changes: Records) {
        func apply(_ type: (some StoredRecord).Type) { self[type].upsert(changes[type]) }
        for type in changes.recordTypes { apply(type) }
    }

    /// The counterpart of `Database.save(_:)` for the mock Stores.
    package mutating func save(_ change: RecordChange) {
        func remove(_ type: (some StoredRecord).Type) {
            let removed = change.removals[type].byID
            if !removed.isEmpty { self[type].removeAll { removed[$0.id] != nil } }
        }
        for type in change.removals.recordTypes { remove(type) }
        apply(change.writes)
    }

    /// Appends `other` without checking for duplicates.
    package mutating func append(_ other: Records) {
        func append(_ type: (some StoredRecord).Type) { self[type] += other[type] }
        for type in other.recordTypes { append(type) }
    }
}

extension Records: Equatable {
    package static func == (lhs: Records, rhs: Records) -> Bool {
        func isEqual(_ type: (some StoredRecord).Type) -> Bool { lhs[type] == rhs[type] }
        return lhs.listRecordTypes(including: rhs).allSatisfy { isEqual($0) }
    }
}

/// A source that streams records to an export.
package protocol RecordSource {
    func forEach<Record: StoredRecord>(_ type: Record.Type, _ body: (Record) throws -> Void) throws
}

extension Records: RecordSource {
    package func forEach<Record: StoredRecord>(_ type: Record.Type, _ body: (Record) throws -> Void) throws {
        try self[type].forEach(body)
    }
}

extension Array where Element: Identifiable {
    package var byID: [Element.ID: Element] {
        Dictionary(lazy.map { ($0.id, $0) }, uniquingKeysWith: { _, last in last })
    }
}

/// The records that a change removes and the records that it merges.
package struct RecordChange: Equatable, Sendable {
    package var removals = Records()
    package var writes = Records()
    /// Records that an import also contains, and that change nothing now. They outlast the undo of another import.
    package var retained = Records()
    /// Records that an import would also have removed, had another import not removed them. Only their keys count.
    package var retainedRemovals = Records()

    package init(
        removals: Records = Records(), writes: Records = Records(), retained: Records = Records(),
        retainedRemovals: Records = Records()
    ) {
        self.removals = removals
        self.writes = writes
        self.retained = retained
        self.retainedRemovals = retainedRemovals
    }
}
