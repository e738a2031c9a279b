import Foundation
import OffFoundation

/// A persistent user record. A conforming type that is listed in `RecordKind.all` is stored, verified, exported,
/// imported, undone, restored and synced. Its `Codable` conformance defines its export format.
package protocol StoredRecord: Identifiable, Equatable, Codable, Sendable {
    static var kind: RecordKind { get }
    init(row: RecordRow) throws
    /// The column values, in the order of `kind.columns`.
    var values: [(any CellValue)?] { get throws }
    /// The modification time, or `nil` if unknown, which ranks before every known time.
    var changedAt: Date? { get }
    /// Returns whether this record can be imported into a database that contains `existing`.
    func canBeImported(into existing: Records) -> Bool
}

extension StoredRecord {
    package var isExportable: Bool { Self.kind.localKeys == nil || (try? Self.kind.isExportable(copy)) == true }

    package func canBeImported(into existing: Records) -> Bool { true }

    package var copy: RecordCopy {
        get throws {
            var cells = try values.map(Cell.init)
            if cells.count < Self.kind.columns.count { cells.append(.null) }
            return RecordCopy(cells: cells, timestamp: changedAt?.milliseconds ?? 0)
        }
    }

    package init(_ copy: RecordCopy) throws { try self.init(row: RecordRow(copy.cells, of: Self.kind)) }

    /// Returns this record merged with `other`, or `nil` if `other` changes nothing or removes it.
    package func merged(with other: Self) throws -> Self? {
        let (local, remote) = (try copy, try other.copy)
        guard Self.kind.addsChanges(remote, to: local) else { return nil }
        let merged = Self.kind.merge(local, remote)
        return merged.isRemoved ? nil : try Self(merged)
    }
}

/// The column values of a record by index in `RecordKind.columns`, from a query or another device.
package struct RecordRow {
    private enum Source {
        case query(Row)
        case cells([Cell], RecordKind)
    }

    private let source: Source

    package init(_ row: Row) { source = .query(row) }
    init(_ cells: [Cell], of kind: RecordKind) { source = .cells(cells, kind) }

    package func optional<Value: CellValue>(_ column: Int) throws -> Value? {
        switch source {
        case .query(let row): try row.optional(Int32(column))
        case .cells(let cells, _): cells[column] == .null ? nil : try value(column) as Value
        }
    }

    package func value<Value: CellValue>(_ column: Int) throws -> Value {
        switch source {
        case .query(let row): return try row.value(Int32(column))
        case .cells(let cells, let kind):
            guard let value = Value(cell: cells[column]) else { throw UnreadableRecord(field: kind.columns[column]) }
            return value
        }
    }
}

/// Thrown when `field` of a received record has a value that this version of Off cannot decode.
package struct UnreadableRecord: LocalizedError {
    package let field: String

    package init(field: String) {
        self.field = field
    }

    package var errorDescription: String? { "\(field.quoted) holds a value that Off cannot read" }
}
