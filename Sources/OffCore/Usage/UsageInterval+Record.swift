import Foundation
import OffRules
import OffStorage

extension UsageInterval: StoredRecord {
    package static let kind = RecordKind(
        Self.self, table: "usage", columns: "day start_at end_at app source estimated is_feed",
        key: "day start_at end_at app source", jsonName: "usage", noun: "session")

    package init(row: RecordRow) throws {
        try self.init(
            day: row.value(0), app: row.value(3), isFeed: row.optional(6), start: row.value(1), end: row.value(2),
            source: row.value(4),
            isEstimated: row.value(5))
    }

    package var values: [(any CellValue)?] { [day, start, end, app, source, isEstimated, isFeed] }
    package var changedAt: Date? { end }
}

extension Records {
    package var usage: [UsageInterval] {
        get { self[] }
        _modify { yield &self[] }
    }
}
