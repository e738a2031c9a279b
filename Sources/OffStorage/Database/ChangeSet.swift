/// The tables and keys of the records that were written or removed.
package struct ChangeSet: Sendable {
    /// A change whose records are unknown, such as a commit by another connection.
    package static let everything = ChangeSet(isUnbounded: true)

    /// With more keys than this, a table counts as changed entirely, which bounds the memory of a bulk write.
    static let maximumKeyCount = 1000

    /// Whether any data may have changed, including data that is not stored as records.
    package let isUnbounded: Bool
    private var keysByTable: [String: Set<String>] = [:]
    private var entirelyChangedTables: Set<String> = []

    package init(isUnbounded: Bool = false) { self.isUnbounded = isUnbounded }

    package var isEmpty: Bool { !isUnbounded && keysByTable.isEmpty && entirelyChangedTables.isEmpty }

    /// Returns the changed keys in `table`, or `nil` if any of its records may have changed.
    package func findKeys(inTable table: String) -> Set<String>? {
        isUnbounded || entirelyChangedTables.contains(table) ? nil : keysByTable[table] ?? []
    }

    /// - Parameter key: The key of the changed record, or `nil` if any record in `table` may have changed.
    mutating func insert(key: @autoclosure () -> String?, intoTable table: String) {
        guard !entirelyChangedTables.contains(table) else { return }
        if keysByTable[table]?.count ?? 0 < Self.maximumKeyCount, let key = key() {
            keysByTable[table, default: []].insert(key)
        } else {
            keysByTable[table] = nil
            entirelyChangedTables.insert(table)
        }
    }

    mutating func insertKeys(of other: ChangeSet) {
        for table in other.entirelyChangedTables { insert(key: nil, intoTable: table) }
        for (table, keys) in other.keysByTable {
            for key in keys { insert(key: key, intoTable: table) }
        }
    }
}
