import OffFoundation
import OffRules
import OffStorage

package struct MockWatchStore: WatchStore {
    private let database: MockDatabase

    package init(_ database: MockDatabase) { self.database = database }

    package func watches(in days: ClosedRange<Day>) -> [Watch] {
        database.records.watches.filter { days.contains($0.day) }
    }

    package func save(_ watches: [Watch]) throws { try database.write { $0.watches.upsert(watches) } }

    package func records(for days: ClosedRange<Day>) -> Records {
        var records = database.records
        records.watches = watches(in: days)
        records.usage.removeAll { $0.day < days.lowerBound - 1 || $0.day > days.upperBound }
        return records
    }

    package func usageSummaries(before day: Day, making make: (Records) -> [DayUsageSummary]) -> [DayUsageSummary] {
        make(records(for: Day.all.lowerBound...(day - 1)))
    }
}
