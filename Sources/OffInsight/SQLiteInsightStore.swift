import OffCore
import OffStorage

package struct SQLiteInsightStore: InsightStore {
    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func loadInsights() throws -> [InsightSnapshot] { try database.records() }
    package func save(_ insight: InsightSnapshot) throws { try database.save(insight) }
}
