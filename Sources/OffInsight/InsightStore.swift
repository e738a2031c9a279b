import OffCore

package protocol InsightStore: Sendable {
    /// Returns the insights from oldest to newest.
    func loadInsights() throws -> [InsightSnapshot]
    /// Replaces any existing insight for the same week.
    func save(_ insight: InsightSnapshot) throws
}

extension Storage {
    package var insights: any InsightStore { store(SQLiteInsightStore.init, or: MockInsightStore.init) }
}
