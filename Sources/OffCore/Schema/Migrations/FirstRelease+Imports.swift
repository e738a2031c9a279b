import Foundation
import OffFoundation
import OffRules
import OffStorage

extension FirstRelease {
    /// Marks the imports that Off 1.0 had synced. Format 6 does not record that, so it is read from the copy of the
    /// format 5 database that `Database.open` makes before a migration.
    static func markSyncedImports(in database: Database) throws {
        let ids: [RecordID]? = try? Database(path: database.path + ".format-5", isReadOnly: true).rows(
            "SELECT id FROM past_import WHERE added + updated > 0 AND imported_at <= (SELECT last_success FROM sync_run)"
        ) { try $0.value(0) }
        for id in ids ?? [] { try database.execute("UPDATE past_import SET is_synced_by_v1 = 1 WHERE id = ?", id) }
    }

    /// Converts the undo log of each import to origins, so that the import can still be undone.
    static func migrateImports(in database: Database) throws {
        let ids: [RecordID] = try database.rows("SELECT id FROM past_import ORDER BY rowid DESC") { try $0.value(0) }
        var steps: [(table: RecordTable, key: String, written: RecordCopy?, origin: Origin)] = []
        let tables = try RecordKind.all.map { try RecordTable($0, in: database) }

        // Reverts each import, newest first, skipping records that were edited afterward.
        for id in ids {
            let origin = Origin.newImport()
            try database.execute("UPDATE past_import SET origin = ? WHERE id = ?", origin, id)
            let json: Data = try database.value("SELECT change FROM past_import WHERE id = ?", id) ?? Data()
            guard let log = try? JSONDecoder.off().decode([String: LoggedRecords].self, from: json),
                let removed = log["removed"], let written = log["written"]
            else { continue }
            try written.setUsageOrigin(as: origin, in: database)

            func revertRecords<Record: StoredRecord>(_ type: Record.Type, in table: RecordTable) throws {
                let (before, after) = (removed.records[type].byID, written.records[type].byID)
                for (id, loggedRecord) in before.merging(after, uniquingKeysWith: { $1 }) {
                    let key = table.kind.key(of: try loggedRecord.copy)
                    let row = try table.record(key)
                    guard try row.map({ try Record($0).withoutTimestamp }) == after[id] else { continue }
                    steps.append((table, key, row, origin))
                    try table.store(try before[id].map { [.own: try $0.copy] } ?? [:], under: key)
                }
            }
            for table in tables { try revertRecords(table.kind.type, in: table) }
        }

        // Reapplies each import with its origin, oldest first.
        for (table, key, written, origin) in steps.reversed() {
            let old = try table.record(key)
            let copy = written.map { overwriting(old, with: $0, of: table.kind) } ?? old.map(table.kind.removal)
            if let copy { _ = try table.receive(copy, from: origin) }
        }
    }
}

extension StoredRecord {
    /// The record without the timestamp that the log omits for moods and baseline ratings.
    fileprivate var withoutTimestamp: Self {
        switch self {
        case let mood as MoodSnapshot:
            MoodSnapshot(day: mood.day, value: mood.value, source: mood.source) as? Self ?? self
        case let rating as BaselineRating:
            BaselineRating(id: rating.id, rating: rating.rating, changedAt: Date(milliseconds: 0)) as? Self ?? self
        default: self
        }
    }
}

private struct LoggedRecords: Decodable {
    private struct UsageKey: Hashable, Decodable {
        let app: String
        let source: String
        let isEstimated: Bool

        private enum CodingKeys: String, CodingKey {
            case app = "app"
            case source = "source"
            case isEstimated = "isEstimated"
        }
    }

    private enum CodingKeys: String, CodingKey {
        case settings = "settings"
        case baseline = "baseline"
        case plans = "plans"
        case breaks = "breaks"
        case checkIns = "checkIns"
        case urges = "urges"
        case moods = "moods"
        case insights = "insights"
        case usage = "usage"
    }

    /// All logged records except usage.
    let records: Records
    /// The Day, start and end of each interval, as little-endian 64-bit integers.
    private let usage: [UsageKey: Data]

    init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        var records = Records()
        records.settings = try fields.decode([SettingSnapshot].self, forKey: .settings)
        records.baseline = try fields.decode(Ratings.self, forKey: .baseline)
        records.plans = try fields.decode([PlanSnapshot].self, forKey: .plans)
        records.breaks = try fields.decode([BreakSnapshot].self, forKey: .breaks)
        records.checkIns = try fields.decode([CheckInSnapshot].self, forKey: .checkIns)
        records.urges = try fields.decode([UrgeSnapshot].self, forKey: .urges)
        records.moods = try fields.decode([MoodSnapshot].self, forKey: .moods)
        records.insights = try fields.decode([InsightSnapshot].self, forKey: .insights)
        self.records = FirstRelease.markingHabits(in: records)
        usage = try fields.decode([UsageKey: Data].self, forKey: .usage)
    }

    /// Sets `origin` on the logged usage rows. Imports only inserted usage, so none needs to be reverted.
    func setUsageOrigin(as origin: Origin, in database: Database) throws {
        for (kind, data) in usage {
            try data.withUnsafeBytes { bytes in
                func number(_ index: Int) -> Int {
                    Int(Int64(littleEndian: bytes.loadUnaligned(fromByteOffset: index * 8, as: Int64.self)))
                }
                for fieldIndex in stride(from: 0, to: bytes.count / 24 * 3, by: 3) {
                    try database.execute(
                        "UPDATE usage SET origin = ? WHERE day = ? AND start_at = ? AND end_at = ? AND app = ? AND source = ?",
                        origin, number(fieldIndex), number(fieldIndex + 1), number(fieldIndex + 2), kind.app,
                        kind.source)
                }
            }
        }
    }
}
