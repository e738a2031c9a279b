import Foundation
import OffFoundation

/// The record operations of SQLite Stores. All record writes use them, so no Store handles sync or undo.
extension Database: RecordSource {
    /// Returns the records that match `condition`, in the sort order of `Record.kind`.
    package func records<Record: StoredRecord>(
        _ type: Record.Type = Record.self, where condition: String = "1", _ values: (any SQLValue)?...
    ) throws -> [Record] {
        try rows(Record.kind.query(where: condition), binding: values) { try Record(row: RecordRow($0)) }
    }

    /// Returns the records in `days`. The table must have a `day` column.
    package func records<Record: StoredRecord>(on days: ClosedRange<Day>) throws -> [Record] {
        try records(where: "day BETWEEN ? AND ?", days.lowerBound, days.upperBound)
    }

    package func forEach<Record: StoredRecord>(_ type: Record.Type, _ body: (Record) throws -> Void) throws {
        try forEachRow(Record.kind.query(where: "1")) { try body(Record(row: RecordRow($0))) }
    }

    package func count(of kind: RecordKind) throws -> Int { try value("SELECT count(*) FROM \(kind.table)") ?? 0 }

    /// Saves `record` with the origin `own`, replacing any record with the same key.
    package func save<Record: StoredRecord>(_ record: Record) throws {
        try transaction {
            try RecordTable(Record.kind, in: self).save(record.copy)
            guard let today, record.isExportable else { return }
            try execute(
                "INSERT INTO latest_day VALUES (1, ?1) ON CONFLICT DO UPDATE SET day = ?1 WHERE day < ?1", today.day)
            try recordZone(of: today)
        }
    }

    /// Merges a user's edit made elsewhere. Unlike in `save`, its timestamp decides whether it wins.
    package func merge<Record: StoredRecord>(_ record: Record) throws {
        try transaction { try RecordTable(Record.kind, in: self).merge(record.copy) }
    }

    package func remove<Record: StoredRecord>(_ record: Record) throws {
        try transaction { try RecordTable(Record.kind, in: self).remove(Record.kind.key(of: record.copy)) }
    }

    package func remove<Record: StoredRecord>(_ type: Record.Type, key: any CellValue) throws {
        try transaction { try RecordTable(type.kind, in: self).remove(type.kind.key(from: [key.cell])) }
    }

    package func recordZone(of today: (day: Day, zone: String)) throws {
        try execute(
            "INSERT INTO past_zone SELECT ?1, ?2 WHERE ?2 IS NOT (SELECT zone FROM past_zone ORDER BY rowid DESC LIMIT 1)",
            today.day, today.zone)
    }

}

extension RecordKind {
    fileprivate func query(where condition: String) -> String {
        "SELECT \(sql.columns) FROM \(table) WHERE \(condition) ORDER BY \(sql.order)"
    }
}
