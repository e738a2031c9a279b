import Foundation
import OffFoundation

/// One version of a record of any kind, in the form that is merged and synced.
package struct RecordCopy: Equatable, Sendable {
    /// The values in the order of `RecordKind.columns`.
    package internal(set) var cells: [Cell]
    /// The modification time, in milliseconds since 1970.
    package internal(set) var timestamp: Int
    /// Whether this is a tombstone, which stops an older copy from restoring the record. It contains no user data.
    package internal(set) var isRemoved = false
    /// The non-null fields for which this version of Off has no column.
    package internal(set) var extra: [String: Cell] = [:]
}

/// The source of a copy: `own` for the user and guards, or the id of one import, which can be undone.
package struct Origin: RawRepresentable, Hashable, Comparable, Codable, SQLRepresentable, Sendable {
    package static let own = Origin(rawValue: 0)

    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }

    /// Returns a random 47-bit origin, which takes six bytes in a row and makes collisions negligible.
    package static func newImport() -> Origin { Origin(rawValue: .random(in: 1..<(1 << 47))) }

    package static func < (lhs: Origin, rhs: Origin) -> Bool { lhs.rawValue < rhs.rawValue }
}

extension RecordKind {
    private static let maximumTimestamp = 1 << 52

    /// - Throws: `UnreadableRecord` if this version of Off cannot decode `cells`.
    package func copy(of cells: [Cell], extra: [String: Cell] = [:], isRemoved: Bool = false) throws -> RecordCopy {
        let row = RecordRow(cells, of: self)
        let changedAt = isRemoved ? nil : try type.init(row: row).changedAt
        let timestamp: Int = try row.optional(timestampColumn) ?? changedAt?.milliseconds ?? 0
        guard timestamp.magnitude < Self.maximumTimestamp else { throw UnreadableRecord(field: "updated_at") }
        return RecordCopy(cells: cells, timestamp: timestamp, isRemoved: isRemoved, extra: extra)
    }

    /// Creates a copy from `fields`, with null for each missing column.
    package func copy(ofFields fields: [String: Cell], isRemoved: Bool = false) throws -> RecordCopy {
        var extra = fields
        let cells = columns.map { extra.removeValue(forKey: $0) ?? .null }
        return try copy(of: cells, extra: extra.filter { $0.value != .null }, isRemoved: isRemoved)
    }

    package func fields(of copy: RecordCopy) -> [String: Cell] {
        copy.extra.merging(zip(columns, copy.cells)) { extraValue, cell in cell == .null ? extraValue : cell }
    }

    package func isExportable(_ copy: RecordCopy) -> Bool {
        guard let localKeys else { return true }
        return !key(of: copy).hasPrefix(localKeys)
    }
}
