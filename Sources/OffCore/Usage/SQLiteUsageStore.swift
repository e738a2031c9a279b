import OffFoundation
import OffRules
import OffStorage

package struct SQLiteUsageStore: UsageStore {
    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func intervals(in days: ClosedRange<Day>) throws -> [UsageInterval] { try database.records(on: days) }

    package func usageExtent(in days: ClosedRange<Day>) throws -> ClosedRange<Day>? {
        // Separate `min` and `max` queries each use one index lookup. A combined query would scan the table.
        let (from, through) = (days.lowerBound, days.upperBound)
        let first: Day? = try database.value("SELECT min(day) FROM usage WHERE day BETWEEN ? AND ?", from, through)
        let last: Day? = try database.value("SELECT max(day) FROM usage WHERE day BETWEEN ? AND ?", from, through)
        guard let first, let last, first <= last else { return nil }
        return first...last
    }

    package func add(_ intervals: [UsageInterval], removing replaced: [UsageInterval]) throws {
        try database.transaction {
            for interval in replaced { try database.remove(interval) }
            try intervals.forEach(database.save)
        }
    }
}
