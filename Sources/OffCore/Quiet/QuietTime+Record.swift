import OffRules
import OffStorage

extension QuietTime: StoredRecord {
    package static let kind = RecordKind(
        Self.self, table: "quiet_time", columns: "id start_at end_at updated_at", key: "id", order: "start_at id",
        jsonName: "quietTimes", noun: "quiet time",
        newTable: .init(
            format: 6,
            "id TEXT PRIMARY KEY COLLATE NOCASE, start_at INTEGER NOT NULL, end_at INTEGER NOT NULL, updated_at INTEGER"
        ))

    package init(row: RecordRow) throws {
        try self.init(id: row.value(0), start: row.value(1), end: row.value(2), updatedAt: row.optional(3))
    }

    package var values: [(any CellValue)?] { [id, start, end, updatedAt] }
}

extension Records {
    package var quietTimes: [QuietTime] {
        get { self[] }
        _modify { yield &self[] }
    }
}
