import OffFoundation

/// The records that a Manager reads, and whose change makes its state stale.
package struct ChangeSource {
    fileprivate let kind: RecordKind
    fileprivate let matchesKey: (String) -> Bool

    /// The records of `type` whose key satisfies `matchesKey`.
    package static func records(
        _ type: (some StoredRecord).Type, where matchesKey: @escaping (String) -> Bool = { _ in true }
    ) -> ChangeSource {
        ChangeSource(kind: type.kind, matchesKey: matchesKey)
    }
}

extension ChangeSet {
    /// Returns the changed Days of `kind`, or `nil` if any Day may have changed.
    /// - Parameter kind: A kind whose first key column is a Day.
    package func findDays(of kind: RecordKind) -> Set<Day>? {
        findKeys(inTable: kind.table).map { keys in
            Set(keys.compactMap { Int($0.prefix { $0 == "-" || $0.isNumber }) }.map(Day.init(number:)))
        }
    }

    package func contains(_ source: ChangeSource) -> Bool {
        findKeys(inTable: source.kind.table)?.contains(where: source.matchesKey) ?? true
    }

    /// Inserts the records that differ between `old` and `new`.
    package mutating func insertDifferences(from old: Records, to new: Records) {
        func insertDifferences(of type: (some StoredRecord).Type) {
            guard old[type] != new[type] else { return }
            let (oldByID, newByID) = (old[type].byID, new[type].byID)
            let changed = new[type].filter { oldByID[$0.id] != $0 } + old[type].filter { newByID[$0.id] == nil }
            for record in changed { insert(key: try? type.kind.key(of: record.copy), intoTable: type.kind.table) }
        }
        for type in old.listRecordTypes(including: new) { insertDifferences(of: type) }
    }
}

extension Array {
    /// Replaces the elements of `day` with `replacements`, in an array that is sorted by `dayPath`.
    package mutating func replaceElements(
        on day: Day, sortedBy dayPath: KeyPath<Element, Day>, with replacements: [Element]
    ) {
        let start = lastIndex { $0[keyPath: dayPath] < day }.map { $0 + 1 } ?? 0
        let end = self[start...].firstIndex { $0[keyPath: dayPath] > day } ?? endIndex
        replaceSubrange(start..<end, with: replacements)
    }
}
