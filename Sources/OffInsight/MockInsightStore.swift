import OffCore
import OffFoundation

package struct MockInsightStore: InsightStore {
    private let database: MockDatabase

    package init(_ database: MockDatabase) { self.database = database }

    package func loadInsights() -> [InsightSnapshot] { database.records.insights.sorted { $0.week < $1.week } }
    package func save(_ insight: InsightSnapshot) throws { try database.write { $0.insights.upsert([insight]) } }
}
