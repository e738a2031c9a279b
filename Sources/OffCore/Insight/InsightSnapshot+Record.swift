import Foundation
import OffStorage

extension InsightSnapshot: StoredRecord {
    package static let kind = RecordKind(
        Self.self, table: "insight", columns: "week text worded_by updated_at", key: "week", jsonName: "insights",
        noun: "weekly insight")

    package init(row: RecordRow) throws {
        try self.init(week: row.value(0), text: row.value(1), generatedBy: row.value(2), updatedAt: row.optional(3))
    }

    package var values: [(any CellValue)?] { [week, text, generatedBy, updatedAt] }
    package var changedAt: Date? { updatedAt }
}

extension Records {
    package var insights: [InsightSnapshot] {
        get { self[] }
        _modify { yield &self[] }
    }
}
