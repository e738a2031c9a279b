import OffFoundation
import OffRules

package protocol UsageStore: Sendable {
    /// Returns the intervals in `days`, sorted by Day and then by start.
    func intervals(in days: ClosedRange<Day>) throws -> [UsageInterval]
    /// Returns the range from the first to the last of `days` that has usage.
    func usageExtent(in days: ClosedRange<Day>) throws -> ClosedRange<Day>?
    /// Removes `replaced` and adds `intervals` atomically, without creating duplicates.
    func add(_ intervals: [UsageInterval], removing replaced: [UsageInterval]) throws

}

extension UsageStore {
    package func add(_ intervals: [UsageInterval]) throws { try add(intervals, removing: []) }
}

extension Storage {
    package var usage: any UsageStore { store(SQLiteUsageStore.init, or: MockUsageStore.init) }
}
