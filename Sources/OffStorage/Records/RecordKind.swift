import Foundation
import OffFoundation

/// The storage, export and sync metadata of one record type.
///
/// Each table also has the columns `updated_at`, `origin` (see `Origin`) and `extra`, which stores unknown fields
/// received from a later version of Off.
package final class RecordKind: Sendable {
    /// The schema of a table added after release 1.0. It must not change after its `format` is released.
    package struct NewTable: Sendable {
        package let format: Int
        package let columns: String

        /// - Parameter columns: The SQL column definitions, followed by any table constraints.
        package init(format: Int, _ columns: String) { (self.format, self.columns) = (format, columns) }
    }

    package let type: any StoredRecord.Type
    package let table: String
    package let columns: [String]
    /// The JSON key of its array in an export.
    package let jsonName: String
    /// The singular display name, such as "check-in".
    package let noun: String
    package let syncs: Bool
    /// Whether Off writes these records for its own use, so that an undo does not count them.
    package let isBookkeeping: Bool
    let localKeys: String?
    let rule: MergeRule
    package let keyColumns: [Int]
    let timestampColumn: Int
    package let newTable: NewTable?
    package let sql: RecordStatements

    /// - Parameters:
    ///   - columns: Space-separated names. Sync transmits them, so a released name must not change.
    ///   - key: The primary key columns. A column named `id` is case-insensitive.
    ///   - order: The sort columns. The default is `key`.
    ///   - localKeys: A key prefix that excludes a record from export and sync.
    package init(
        _ type: any StoredRecord.Type, table: String, columns: String, key: String, order: String? = nil,
        jsonName: String, noun: String, merge rule: MergeRule = .latest, syncs: Bool = true, localKeys: String? = nil,
        isBookkeeping: Bool = false, newTable: NewTable? = nil
    ) {
        func names(_ list: String) -> [String] { list.split(separator: " ").map(String.init) }
        let all = (names(columns) + ["updated_at"]).uniqued
        (self.type, self.table, self.columns, self.jsonName, self.noun) = (type, table, all, jsonName, noun)
        (self.rule, self.syncs, self.localKeys, self.newTable) = (rule, syncs, localKeys, newTable)
        self.isBookkeeping = isBookkeeping
        keyColumns = names(key).compactMap(all.firstIndex)
        timestampColumn = all.firstIndex(of: "updated_at") ?? 0
        sql = RecordStatements(table: table, columns: all, key: names(key), order: names(order ?? key))
    }

    /// Returns the primary key of `copy` as one string, in the format of `RecordStatements.key`.
    package func key(of copy: RecordCopy) -> String { key(from: keyColumns.map { copy.cells[$0] }) }

    func key(from parts: [Cell]) -> String {
        let texts = zip(keyColumns, parts).map { column, cell in
            let text = String(cell: cell) ?? Int(cell: cell).map(String.init) ?? ""
            return columns[column] == "id" ? text.uppercased() : text
        }
        return texts.joined(separator: "\u{1F}")
    }

    /// Splits `key` into values for `RecordStatements.matching`. SQLite converts numeric strings for comparison.
    func parts(ofKey key: String) -> [(any SQLValue)?] {
        key.utf8.split(separator: 0x1F, maxSplits: keyColumns.count - 1, omittingEmptySubsequences: false)
            .map { String(decoding: $0, as: UTF8.self) }
    }

}

/// The precomputed SQL statements for the table of one kind.
package struct RecordStatements {
    package let columns: String
    let order: String
    package let key: String
    let matching: String
    let select: String
    let insert: String
    let replace: String
    let delete: String

    init(table: String, columns names: [String], key keys: [String], order orderColumns: [String]) {
        columns = names.joined(separator: ", ")
        order = orderColumns.joined(separator: ", ")
        key = keys.map { $0 == "id" ? "upper(id)" : $0 }.joined(separator: " || char(31) || ")
        matching = keys.map { "\($0) = ?" }.joined(separator: " AND ")
        let row = "\(table) (\(columns), origin, extra) VALUES (\(String(repeating: "?, ", count: names.count))?, ?)"
        select = "SELECT \(columns), origin, extra FROM \(table) WHERE \(matching)"
        insert = "INSERT INTO \(row) ON CONFLICT DO NOTHING"
        replace = "REPLACE INTO \(row)"
        delete = "DELETE FROM \(table) WHERE \(matching)"
    }
}
