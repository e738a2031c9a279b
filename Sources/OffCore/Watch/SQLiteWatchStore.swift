import Foundation
import OffFoundation
import OffStorage

/// Caches summaries in `day_tally`, because the streak needs every watched Day and replaying ten years of usage at
/// startup is too slow. Triggers invalidate a summary whenever any writer changes its records.
package struct SQLiteWatchStore: WatchStore {
    /// The maximum number of Days of usage to load at a time.
    private static let batchDayCount = 120

    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func watches(in days: ClosedRange<Day>) throws -> [Watch] { try database.records(on: days) }

    package func save(_ watches: [Watch]) throws { try database.transaction { try watches.forEach(database.save) } }

    package func records(for days: ClosedRange<Day>) throws -> Records {
        try database.readTransaction { try records(for: [days], plans: loadPlanRecords(for: days)) }
    }

    package func usageSummaries(before day: Day, making make: (Records) -> [DayUsageSummary]) throws
        -> [DayUsageSummary]
    {
        let (cached, computed) = try database.readTransaction {
            (
                cached: try loadCachedSummaries(before: day),
                computed: try computeMissingSummaries(before: day, making: make)
            )
        } thenCaching: {
            try $0.computed.forEach(cacheSummary)
        }
        return computed.isEmpty ? cached : (cached + computed).sorted { $0.day < $1.day }
    }

    private func computeMissingSummaries(before day: Day, making make: (Records) -> [DayUsageSummary]) throws
        -> [DayUsageSummary]
    {
        let missing: [Day] = try database.rows(
            "SELECT day FROM watch WHERE day < ?1 EXCEPT SELECT day FROM day_tally WHERE day < ?1 ORDER BY day", day
        ) { try $0.value(0) }
        guard let first = missing.first, let last = missing.last else { return [] }
        let plans = try loadPlanRecords(for: first...last)
        return try stride(from: 0, to: missing.count, by: Self.batchDayCount).flatMap {
            make(try records(for: Self.runs(in: missing[$0...].prefix(Self.batchDayCount)), plans: plans))
        }
    }

    private func loadPlanRecords(for days: ClosedRange<Day>) throws -> Records {
        try database.loadPlanRecords(from: days.lowerBound - 1)
    }

    private func records(for runs: [ClosedRange<Day>], plans: Records) throws -> Records {
        var records = plans
        records.settings = try database.records(where: "key = ?", SettingKey.days.name)
        for days in runs {
            records.watches += try watches(in: days)
            records.usage += try database.records(on: (days.lowerBound - 1)...days.upperBound)
        }
        guard let first = runs.first?.lowerBound, let last = runs.last?.upperBound else { return records }
        // The margins cover every zone and day start.
        let (from, to) = ((first - 1).number * 86_400_000, (last + 3).number * 86_400_000)
        records.quietTimes = try database.records(where: "end_at > ? AND start_at < ?", from, to)
        return records
    }

    private func loadCachedSummaries(before day: Day) throws -> [DayUsageSummary] {
        try database.rows("SELECT * FROM day_tally WHERE day < ? ORDER BY day", day) { row in
            var usageSummary = DayUsageSummary(day: try row.value(0))
            (usageSummary.isWatched, usageSummary.minutes, usageSummary.isEstimated) = try (
                row.value(1), row.value(2), row.value(3)
            )
            (usageSummary.browserMinutes, usageSummary.overrunMinutes) = try (row.optional(4), row.value(5))
            (usageSummary.disconnected, usageSummary.isWhole) = try (row.optional(6), row.value(7))
            return usageSummary
        }
    }

    private func cacheSummary(_ usageSummary: DayUsageSummary) throws {
        try database.execute(
            "REPLACE INTO day_tally VALUES (?, ?, ?, ?, ?, ?, ?, ?)", usageSummary.day, usageSummary.isWatched,
            usageSummary.minutes,
            usageSummary.isEstimated, usageSummary.browserMinutes, usageSummary.overrunMinutes,
            usageSummary.disconnected, usageSummary.isWhole)
    }

    private static func runs(in days: some Sequence<Day>) -> [ClosedRange<Day>] {
        days.reduce(into: []) { runs, day in
            guard let last = runs.last, last.upperBound + 1 == day else { return runs.append(day...day) }
            runs[runs.count - 1] = last.lowerBound...day
        }
    }
}
