import Foundation
import OffRules
import OffStorage

extension CheckInSnapshot: StoredRecord {
    package static let kind = RecordKind(
        Self.self, table: "check_in",
        columns: "day adherence urge_level note updated_at source history measurement_wrong "
            + "clarity focus energy drive control patience",
        key: "day", jsonName: "checkIns", noun: "check-in", merge: .byField(blanks: ["note": .text("")]))

    package init(row: RecordRow) throws {
        var draft = try CheckInDraft(adherence: row.optional(1), urgeLevel: row.optional(2), note: row.value(3))
        draft.measurementWrong = try row.optional(7) ?? false
        for (column, attribute) in zip(8..., Attribute.allCases) { draft.ratings[attribute] = try row.optional(column) }
        try self.init(draft, day: row.value(0), updatedAt: row.value(4))
        source = try row.optional(5)
        history = try (row.optional(6) as JSONColumn<FieldHistory>?)?.value
    }

    package var values: [(any CellValue)?] {
        get throws {
            let first: [(any CellValue)?] = try [
                day, adherence, urgeLevel, note, updatedAt, source, history.map(JSONColumn.init),
                measurementWrong ? true : nil,
            ]
            return first + Attribute.allCases.map { ratings[$0] }
        }
    }

    package var changedAt: Date? { updatedAt }
}

extension Records {
    package var checkIns: [CheckInSnapshot] {
        get { self[] }
        _modify { yield &self[] }
    }
}
