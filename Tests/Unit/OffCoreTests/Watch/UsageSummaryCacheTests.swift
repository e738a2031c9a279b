import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage

struct UsageSummaryCacheTests {
    private let today = day("2026-03-18")

    private func usageSummaries(in storage: Storage, counting computedCount: inout Int) throws -> [DayUsageSummary] {
        try storage.watches.usageSummaries(before: today) { records in
            let usageSummaries = DayUsageSummarizer(records, calendar: DayCalendar(zone: .gmt)).watchedSummaries
            computedCount += usageSummaries.count
            return usageSummaries
        }
    }

    @Test func cachedSummariesMatchRecomputedAfterRandomWrites() throws {
        let temporary = try TemporaryDataDirectory()
        let (database, other) = (try temporary.directory.openDatabase(), try temporary.directory.openDatabase())
        let storage = Storage.sqlite(database, temporary.directory)
        var random = SeededRandom(seed: 5)
        var computedCount = 0
        try other.save(plan(.evening))
        for step in 0..<120 {
            let day = today - random.number(in: 1...10)
            let start = DayCalendar(zone: .gmt).instant(of: ClockTime(hour: random.number(in: 17...22)), on: day)
            let all = try other.allRecords()
            switch random.number(in: 0...9) {
            case 0, 1: try other.save(Watch(day: day, guardName: "Firefox", wasDisconnected: random.nextBool(0.2)))
            case 2: try other.save(QuietTime(start: start, end: start + 7200))
            case 3: try other.save(plan(random.pick([.halfHour, .evening, .lunch]), from: "\(day)"))
            case 4: try other.save(BreakSnapshot(id: all.breaks.first?.id ?? RecordID(), from: day, through: day + 1))
            case 5 where !all.usage.isEmpty: try other.remove(random.pick(all.usage))
            case 6:
                let days = DaySettings(first: DayRule(zone: random.pick(["UTC", "Europe/Paris"])))
                try other.save(SettingSnapshot(.days, days, updatedAt: start))
            default:
                try other.save(
                    UsageInterval(day: day, app: .app(.instagram), start: start, end: start + 2400, source: "extension")
                )
            }
            let recomputed = DayUsageSummarizer(try other.allRecords(), calendar: DayCalendar(zone: .gmt))
                .watchedSummaries
            #expect(try usageSummaries(in: storage, counting: &computedCount) == recomputed, "step \(step)")
        }
        computedCount = 0
        #expect(
            try usageSummaries(in: storage, counting: &computedCount).contains(where: \.exceedsPlan)
                && computedCount == 0)
    }

    @Test func concurrentWriterDoesNotBlockRead() throws {
        let temporary = try TemporaryDataDirectory()
        let (database, other) = (try temporary.directory.openDatabase(), try temporary.directory.openDatabase())
        try database.save(Watch(day: today - 1, guardName: "Firefox"))
        var computedCount = 0
        try other.transaction {
            for _ in 0..<2 {
                _ = try usageSummaries(in: .sqlite(database, temporary.directory), counting: &computedCount)
            }
        }
        #expect(computedCount == 2)
    }
}
