import Foundation
import OffStorage

extension MoodSnapshot: StoredRecord {
    package static let kind = RecordKind(
        Self.self, table: "mood", columns: "day value source updated_at", key: "day", jsonName: "moods",
        noun: "daily mood")

    package init(row: RecordRow) throws {
        try self.init(day: row.value(0), value: row.value(1), source: row.value(2), updatedAt: row.optional(3))
    }

    package var values: [(any CellValue)?] { [day, value, source, updatedAt] }
    package var changedAt: Date? { updatedAt }
}

extension Records {
    package var moods: [MoodSnapshot] {
        get { self[] }
        _modify { yield &self[] }
    }
}
