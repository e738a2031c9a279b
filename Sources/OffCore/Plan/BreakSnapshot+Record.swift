import Foundation
import OffRules
import OffStorage

extension BreakSnapshot: StoredRecord {
    package static let kind = RecordKind(
        Self.self, table: "plan_break", columns: "id first_day last_day updated_at source", key: "id",
        order: "first_day id", jsonName: "breaks", noun: "break")

    package init(row: RecordRow) throws {
        try self.init(id: row.value(0), from: row.value(1), through: row.value(2), updatedAt: row.optional(3))
        source = try row.optional(4)
    }

    package var values: [(any CellValue)?] { [id, from, through, updatedAt, source] }
    package var changedAt: Date? { updatedAt }
}

extension Records {
    package var breaks: [BreakSnapshot] {
        get { self[] }
        _modify { yield &self[] }
    }
}
