import OffFoundation
import OffStorage

package protocol WatchStore: Sendable {
    func watches(in days: ClosedRange<Day>) throws -> [Watch]
    /// Saves `watches` atomically.
    func save(_ watches: [Watch]) throws
    /// Returns only the records needed to summarize `days`.
    func records(for days: ClosedRange<Day>) throws -> Records
    /// Returns a summary of each watched Day before `day`, oldest first.
    /// - Parameter make: Returns a summary of each watched Day in the given records.
    func usageSummaries(before day: Day, making make: (Records) -> [DayUsageSummary]) throws -> [DayUsageSummary]
}

extension Storage {
    package var watches: any WatchStore { store(SQLiteWatchStore.init, or: MockWatchStore.init) }
}
