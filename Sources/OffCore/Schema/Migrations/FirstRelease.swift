import Foundation
import OffFoundation
import OffRules
import OffStorage

/// Reads the formats of Off 1.0: database 5, export 1 and sync 1.
package enum FirstRelease {
    /// The column order of each table's rows in sync format 1.
    private static let columns = [
        "plan": "id created_at effective_from name rules reason replacement",
        "plan_break": "id first_day last_day updated_at",
        "check_in": "day adherence clarity focus energy drive control patience urge_level note updated_at",
        "baseline": "attribute rating updated_at",
        "urge": "id at day app need outcome pass_start pass_end updated_at",
        "usage": "day start_at end_at app source estimated",
        "mood": "day value source",
        "insight": "week text worded_by details updated_at",
        "setting": "key value updated_at",
    ].mapValues { $0.split(separator: " ").map(String.init) }

    private static let decoder = JSONDecoder()

    /// Converts a row of sync format 1 to a `RecordCopy`. A `nil` `value` gives a tombstone.
    package static func copy(of kind: RecordKind, key: String, value: String?, timestamp: Int) throws -> RecordCopy {
        let cells = try decoder.decode([Cell].self, from: Data((value ?? key).utf8))
        let names = value == nil ? kind.keyColumns.map { kind.columns[$0] } : columns[kind.table] ?? []
        guard cells.count == names.count else { throw UnreadableRecord(field: kind.table) }
        var fields = Dictionary(uniqueKeysWithValues: zip(names, cells))
        if kind === MoodSnapshot.kind { fields["updated_at"] = .integer(timestamp) }
        // An answered pause's timestamp is now 1 ms later, and its tombstone must still win.
        if value == nil { fields["updated_at"] = .integer(timestamp + 1) }
        if value == nil, kind === CheckInSnapshot.kind { fields["note"] = .text("") }
        if case .text(let rule)? = fields["rules"] {
            (fields["rules"], fields["set_aside"]) = (.text("[\(rule)]"), .integer(0))
        }
        fields["details"] = nil
        let copy = try kind.copy(ofFields: fields, isRemoved: value == nil)
        guard value != nil, let type = kind.type as? any HabitRecord.Type else { return copy }
        return try type.init(copy).withHabitSource.copy
    }

    /// Off 1.0 replaced whole records. This marks the fields of `old` as replaced, so a merge does not restore them.
    package static func overwriting(_ old: RecordCopy?, with new: RecordCopy, of kind: RecordKind) -> RecordCopy {
        guard let old, let fields = FieldMerge(kind) else { return kind.superseding(old, with: new) }
        return fields.overwriting(old, with: new)
    }

    static func markHabits(in database: Database) throws {
        func mark(_ type: (some HabitRecord).Type) throws {
            let table = try RecordTable(type.kind, in: database)
            for record in try database.records(type) where record.withHabitSource != record {
                let copy = try record.withHabitSource.copy
                try table.store([.own: copy], under: type.kind.key(of: copy))
            }
        }
        for case let type as any HabitRecord.Type in RecordKind.all.map(\.type) { try mark(type) }
    }

    static func markingHabits(in records: Records) -> Records {
        var records = records
        func mark(_ type: (some HabitRecord).Type) { records[type] = records[type].map(\.withHabitSource) }
        for case let type as any HabitRecord.Type in RecordKind.all.map(\.type) { mark(type) }
        return records
    }

    /// Migrates the data that only `sync_version` has: conflicting edits, and changes and removals since the last sync.
    static func migrateLedger(in database: Database) throws {
        let checkIns = try RecordTable(CheckInSnapshot.kind, in: database)
        let versions: [(key: String, value: String, timestamp: Int, device: String, status: String)] =
            try database.rows(
                """
                SELECT key, value, stamp, device, standing FROM sync_version
                WHERE kind = 'check_in' AND value IS NOT NULL ORDER BY standing <> 'current'
                """
            ) { try ($0.value(0), $0.value(1), $0.value(2), $0.value(3), $0.value(4)) }
        for version in versions {
            let kind = checkIns.kind
            let ledgerCopy = try copy(of: kind, key: version.key, value: version.value, timestamp: version.timestamp)
            let key = kind.key(of: ledgerCopy)
            guard let row = try checkIns.record(key), !row.isRemoved else { continue }
            try database.execute(
                "REPLACE INTO sync_author (stamp, device) VALUES (?, ?)", ledgerCopy.timestamp, version.device)
            switch version.status {
            case "current":
                guard row.timestamp > ledgerCopy.timestamp, try checkIns.copies(of: key)[.own] == row else { continue }
                try checkIns.store([.own: kind.superseding(ledgerCopy, with: row)], under: key)
            case "rival": _ = try checkIns.receive(ledgerCopy, from: .own)
            default: _ = try checkIns.receive(overwriting(ledgerCopy, with: row, of: kind), from: .own)
            }
        }
        try migrateCancellations(in: database)
    }

    /// Writes tombstones for missing plans and breaks that had not started, which were cancelled. Other missing rows
    /// were removed by undoing an import, which must not delete them on other devices.
    private static func migrateCancellations(in database: Database) throws {
        for (kind, firstDayIndex) in [(PlanSnapshot.kind, 2), (BreakSnapshot.kind, 1)] {
            let table = try RecordTable(kind, in: database)
            let cancelledCopies = try database.rows(
                """
                SELECT key, value, stamp FROM sync_version WHERE kind = ? AND standing = 'current'
                AND json_extract(value, '$[\(firstDayIndex)]') * 86400000 > stamp AND stamp > 0
                AND json_extract(value, '$[\(firstDayIndex)]') >= (SELECT last_success FROM sync_run) / 86400000
                AND json_extract(key, '$[0]') NOT IN (SELECT upper(id) FROM \(kind.table)) AND EXISTS (SELECT 1 FROM plan)
                """, kind.table
            ) { try copy(of: kind, key: $0.value(0), value: $0.value(1), timestamp: $0.value(2)) }
            for copy in cancelledCopies { _ = try table.receive(kind.removal(of: copy), from: .own) }
        }
    }
}

/// A record that Off 1.0 identified as an imported habit by its id or timestamp, instead of by `source`.
private protocol HabitRecord: StoredRecord {
    var source: String? { get set }
    var matchesHabitPattern: Bool { get }
}

extension HabitRecord {
    var withHabitSource: Self {
        var record = self
        if matchesHabitPattern { record.source = ImportFormat.loop.rawValue }
        return record
    }
}

extension RecordID {
    fileprivate var matchesHabitPattern: Bool { description.uppercased().hasPrefix("4C4F4F50-0000-8000-8000-") }
}

extension PlanSnapshot: HabitRecord {
    fileprivate var matchesHabitPattern: Bool { id.matchesHabitPattern }
}

extension BreakSnapshot: HabitRecord {
    fileprivate var matchesHabitPattern: Bool { id.matchesHabitPattern }
}

extension CheckInSnapshot: HabitRecord {
    fileprivate var matchesHabitPattern: Bool {
        updatedAt.milliseconds == (day.number - 1) * 86_400_000 && draft == CheckInDraft(adherence: adherence)
    }
}
