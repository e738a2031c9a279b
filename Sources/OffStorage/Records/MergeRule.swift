import Foundation

/// Selects the winning copy of a record in import, restore, undo and sync.
///
/// Merging is commutative, associative and idempotent, so devices converge despite late or duplicate delivery.
package enum MergeRule: Sendable {
    /// The copy with the latest timestamp wins.
    case latest
    /// The copy with the earliest timestamp wins.
    case earliest
    /// Merges each field separately, and drops a value only if a later write replaced it. Requires the columns
    /// `history` (a `FieldHistory`) and `source`. `blanks` are the non-null values that mean "not answered".
    case byField(blanks: [String: Cell])
}

extension RecordKind {
    package func merge(_ lhs: RecordCopy, _ rhs: RecordCopy) -> RecordCopy {
        guard lhs != rhs else { return lhs }
        guard let fieldMerge = FieldMerge(self) else { return takesPrecedence(lhs, rhs) ? lhs : rhs }
        return fieldMerge.merge(lhs, rhs)
    }

    /// Returns `new` with a timestamp that makes it win over `old`, regardless of clock skew.
    package func superseding(_ old: RecordCopy?, with new: RecordCopy) -> RecordCopy {
        guard let old else { return new }
        var new = new
        new.extra.merge(old.extra) { local, _ in local }
        if let fieldMerge = FieldMerge(self) { return fieldMerge.superseding(old, with: new) }
        return new == old || rank(new) > rank(old) ? new : adjustingTimestamp(new, toSupersede: old)
    }

    /// Returns a tombstone that wins over `old`, but not over a later edit.
    package func removal(of old: RecordCopy) -> RecordCopy {
        if let fieldMerge = FieldMerge(self) { return fieldMerge.removal(of: old) }
        let cells = old.cells.enumerated().map { keyColumns.contains($0) ? $1 : .null }
        return adjustingTimestamp(RecordCopy(cells: cells, timestamp: 0, isRemoved: true), toSupersede: old)
    }

    /// Returns whether importing `incoming` would change `existing`. With equal timestamps, `existing` wins.
    func addsChanges(_ incoming: RecordCopy, to existing: RecordCopy) -> Bool {
        if case .byField = rule { merge(existing, incoming) != existing } else { rank(incoming) > rank(existing) }
    }

    private func rank(_ copy: RecordCopy) -> Int {
        if case .earliest = rule { -copy.timestamp } else { copy.timestamp }
    }

    /// A total order by timestamp. Ties are broken by content, identically on every device.
    private func takesPrecedence(_ lhs: RecordCopy, _ rhs: RecordCopy) -> Bool {
        guard lhs.timestamp == rhs.timestamp else { return rank(lhs) > rank(rhs) }
        guard lhs.isRemoved == rhs.isRemoved else { return rhs.isRemoved }
        func content(_ copy: RecordCopy) -> [Cell] {
            self.fields(of: copy).filter { $0.value != .null }.sorted { $0.key < $1.key }.flatMap { [.text($0), $1] }
        }
        let (local, remote) = (content(lhs), content(rhs))
        return local.count == remote.count ? remote.lexicographicallyPrecedes(local) : local.count > remote.count
    }

    private func adjustingTimestamp(_ copy: RecordCopy, toSupersede old: RecordCopy) -> RecordCopy {
        var copy = copy
        if case .earliest = rule { copy.timestamp = old.timestamp - 1 } else { copy.timestamp = old.timestamp + 1 }
        copy.cells[timestampColumn] = .integer(copy.timestamp)
        return copy
    }
}
