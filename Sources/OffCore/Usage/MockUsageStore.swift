import OffFoundation
import OffRules

package struct MockUsageStore: UsageStore {
    private let database: MockDatabase

    package init(_ database: MockDatabase) { self.database = database }

    package func intervals(in days: ClosedRange<Day>) -> [UsageInterval] {
        database.records.usage.filter { days.contains($0.day) }.sorted {
            ($0.day, $0.start, $0.end) < ($1.day, $1.start, $1.end)
        }
    }

    package func usageExtent(in days: ClosedRange<Day>) -> ClosedRange<Day>? {
        let used = database.records.usage.map(\.day).filter(days.contains)
        guard let first = used.min(), let last = used.max() else { return nil }
        return first...last
    }

    package func add(_ intervals: [UsageInterval], removing replaced: [UsageInterval]) throws {
        try database.write { records in
            let removed = Set(replaced.map(\.id))
            records.usage.removeAll { removed.contains($0.id) }
            var known = Set(records.usage.map(\.id))
            records.usage += intervals.filter { known.insert($0.id).inserted }
        }
    }
}
