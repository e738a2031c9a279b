import OffFoundation
import OffRules
import OffStorage

package struct SQLitePlanStore: PlanStore {
    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func loadTimeline(from firstDay: Day?, at now: Moment) throws -> PlanTimeline {
        try database.readTransaction {
            let records = try database.loadPlanRecords(from: firstDay)
            let answeredDays: [Day] =
                try records.ruleSets.isEmpty
                ? []
                : database.rows(
                    "SELECT day FROM check_in WHERE day >= ? AND adherence IS NOT NULL", firstDay ?? Day.all.lowerBound
                ) { try $0.value(0) }
            return PlanTimeline(
                versions: records.plans, breaks: records.breaks, ruleSets: records.ruleSets,
                answeredDays: Set(answeredDays),
                retainedRules: try SQLiteSettingsStore(database).value(for: .retainedRules), at: now)
        }
    }

    package func loadCheckInDays() throws -> [Day] {
        try database.rows("SELECT day FROM check_in ORDER BY day") { try $0.value(0) }
    }

    package func hasSynced() throws -> Bool { try SyncOutbox(ifEnabledIn: database) != nil }
    package func save(_ change: RecordChange) throws { try database.save(change) }
    package func transaction(_ work: () throws -> Void) throws { try database.transaction(work) }
}

extension Database {
    /// Loads the plan versions, breaks and rule sets that determine the rules from `firstDay` on, or all of them if
    /// `firstDay` is `nil`. The first plan is always included.
    package func loadPlanRecords(from firstDay: Day? = nil) throws -> Records {
        var result = Records()
        result.breaks = try records()
        result.ruleSets = try records(where: "last_day >= ?", firstDay ?? Day.all.lowerBound)
        guard let firstDay else {
            result.plans = try loadVersions(where: "1", nil)
            return result
        }
        // The index `plan_ancestry` covers this query, so the rules of old versions are not read.
        let headers = try rows("SELECT id, created_at, effective_from, set_aside, parents, source FROM plan") { row in
            let node = try PlanVersionGraph.Node(
                id: row.value(0), createdAt: row.value(1), effectiveFrom: row.value(2),
                isSuperseded: row.optional(3) ?? false, parentIDs: (row.optional(4) as RecordIDList?)?.ids)
            return (node: node, isOwn: try (row.optional(5) as String?) == nil)
        }
        .sorted { $0.node < $1.node }
        let graph = PlanVersionGraph(headers.map(\.node))
        let firstOwnID = headers.first { $0.isOwn && !$0.node.isSuperseded }?.node.id
        let recordedIndexes = result.ruleSets.flatMap { $0.stages.joined() }.compactMap { graph.indexByID[$0] }
        let earliestDay = recordedIndexes.map { graph.nodes[$0].effectiveFrom }.reduce(firstDay, min)
        let required = graph.nodes[graph.findFirstRequiredIndex(from: earliestDay - 1)...].map(\.id)
        for id in ([firstOwnID].compactMap(\.self) + required).uniqued {
            result.plans += try loadVersions(where: "id = ?", id)
        }
        return result
    }

    private func loadVersions(where condition: String, _ value: RecordID?) throws -> [PlanSnapshot] {
        let sql = "SELECT \(PlanSnapshot.kind.sql.columns) FROM plan WHERE \(condition)"
        return try rows(sql, binding: value.map { [$0] } ?? []) {
            try PlanSnapshot(row: RecordRow($0), decodesLazily: true)
        }
    }
}
