import Foundation
import OffRules
import OffStorage

extension PlanSnapshot: StoredRecord {
    package static let kind = RecordKind(
        Self.self, table: "plan",
        columns: """
            id created_at effective_from name rules reason replacement source set_aside parents changed_parts weekdays
            """,
        key: "id", order: "effective_from created_at id", jsonName: "plans", noun: "plan version")

    package init(row: RecordRow) throws { try self.init(row: row, decodesLazily: false) }

    /// - Parameter decodesLazily: Defers decoding the rules until they are read, if the row has its `weekdays`.
    init(row: RecordRow, decodesLazily: Bool) throws {
        let encoded = try PlanContents.Encoded(
            name: row.value(3), rulesJSON: row.value(4), reason: row.value(5), replacement: row.value(6))
        let contents: PlanContents
        if decodesLazily, let weekdays: WeekdaySet = try row.optional(11) {
            contents = PlanContents(encoded, weekdays: weekdays)
        } else {
            guard let draft = encoded.decode() else { throw UnreadableRecord(field: "rules") }
            contents = PlanContents(draft)
        }
        try self.init(contents, id: row.value(0), createdAt: row.value(1), effectiveFrom: row.value(2))
        source = try row.optional(7)
        isSuperseded = try row.optional(8) ?? false
        parentIDs = try (row.optional(9) as RecordIDList?)?.ids
        changedParts = try parentIDs.map { _ in try (row.value(10) as JSONColumn<[PlanPart]>).value }
    }

    package var values: [(any CellValue)?] {
        get throws {
            try [
                id, createdAt, effectiveFrom, name, JSONColumn(rules), reason, replacement, source, isSuperseded,
                parentIDs.map { RecordIDList($0) }, changedParts.map { try JSONColumn($0) }, weekdays,
            ]
        }
    }

    package var changedAt: Date? { createdAt }
}

extension Records {
    package var plans: [PlanSnapshot] {
        get { self[] }
        _modify { yield &self[] }
    }
}
