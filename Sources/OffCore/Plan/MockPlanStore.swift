import OffFoundation
import OffRules
import OffStorage

package struct MockPlanStore: PlanStore {
    private let database: MockDatabase

    package init(_ database: MockDatabase) { self.database = database }

    package func loadTimeline(from firstDay: Day?, at now: Moment) -> PlanTimeline {
        PlanTimeline(database.records, at: now)
    }

    package func loadCheckInDays() -> [Day] { database.records.checkIns.map(\.day).sorted() }
    package func hasSynced() -> Bool { false }
    package func save(_ change: RecordChange) throws { try database.write { $0.save(change) } }
    package func transaction(_ work: () throws -> Void) throws { try work() }
}
