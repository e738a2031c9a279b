import Foundation
import OffRules
import OffStorage

extension EnforcedRuleSet: StoredRecord {
    private static let columns = "first_day last_day stages is_break evidence"

    package static let kind = RecordKind(
        Self.self, table: "enforced_rule_set", columns: columns, key: columns, jsonName: "enforcedRuleSets",
        noun: "rule set", isBookkeeping: true,
        newTable: .init(
            format: 7,
            """
            first_day INTEGER NOT NULL, last_day INTEGER NOT NULL, stages TEXT NOT NULL, is_break INTEGER NOT NULL, \
            evidence TEXT NOT NULL, PRIMARY KEY (first_day, last_day, stages, is_break, evidence)
            """))

    package init(row: RecordRow) throws {
        let stages = try (row.value(2) as String).split(separator: ",").map {
            RecordIDList(stored: String($0))?.ids ?? []
        }
        try self.init(
            from: row.value(0), through: row.value(1), stages: stages, isBreak: row.value(3), evidence: row.value(4))
        guard isValid else { throw UnreadableRecord(field: "stages") }
    }

    package var values: [(any CellValue)?] {
        [from, through, stages.map { RecordIDList($0).stored }.joined(separator: ","), isBreak, evidence]
    }

    package var changedAt: Date? { nil }
}

extension Records {
    package var ruleSets: [EnforcedRuleSet] {
        get { self[] }
        _modify { yield &self[] }
    }
}
