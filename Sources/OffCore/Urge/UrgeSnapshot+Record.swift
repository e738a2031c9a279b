import Foundation
import OffFoundation
import OffStorage

extension UrgeSnapshot: StoredRecord {
    package static let kind = RecordKind(
        Self.self, table: "urge", columns: "id at day app need outcome pass_start pass_end updated_at is_feed",
        key: "id",
        order: "at id", jsonName: "urges", noun: "pause")

    package init(row: RecordRow) throws {
        let passStart: Date? = try row.optional(6)
        try self.init(
            id: row.value(0), at: row.value(1), day: row.value(2), app: row.optional(3), feed: row.optional(9),
            need: row.optional(4),
            outcome: row.value(5), pass: passStart.map { try .init(start: $0, end: row.value(7)) },
            updatedAt: row.optional(8))
    }

    package var values: [(any CellValue)?] {
        [id, at, day, app, need, outcome, pass?.start, pass?.end, updatedAt, feed]
    }

    /// Without `updatedAt`, an answered pause is 1 ms later than its unanswered copy, so that the answer wins a merge.
    package var changedAt: Date? { updatedAt ?? (outcome == .abandoned ? at : at.timestamp(after: at)) }
}

extension Records {
    package var urges: [UrgeSnapshot] {
        get { self[] }
        _modify { yield &self[] }
    }
}
