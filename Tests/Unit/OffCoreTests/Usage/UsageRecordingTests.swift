import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules

@MainActor
struct UsageRecordingTests {
    private let app = TestApp()
    private var usage: UsageManager { app.managers.usage }

    private func makeInterval(_ start: String, _ end: String, in social: SocialApp = .instagram) -> UsageReport.Interval
    {
        .init(app: .app(social), start: moment(start).instant, end: moment(end).instant)
    }

    @discardableResult
    private func report(_ intervals: [UsageReport.Interval], from source: UsageReport.Source = .extension)
        -> UsageError?
    {
        usage.record(UsageReport(source: source, intervals: intervals), at: app.now)
        return usage.error
    }

    @Test func intervalIsSplitAtDayBoundaryAndCountsAsOneOpen() {
        report([makeInterval("2026-03-17 03:45", "2026-03-17 04:20")])
        #expect(usage.loadAppUsage().map(\.day) == [day("2026-03-16"), day("2026-03-17")])
        #expect(usage.loadAppUsage().map(\.minutes) == [15, 20])
        #expect(usage.loadAppUsage(from: day("2026-03-17")).map(\.opens) == [0])
    }

    @Test func overlappingReportsMergeIntoOneRow() {
        for end in ["08:01", "08:10", "08:10", "08:05"] {
            report([makeInterval("2026-03-18 08:00", "2026-03-18 \(end)")])
        }
        report([makeInterval("2026-03-18 08:10", "2026-03-18 08:12")])
        #expect(app.database.records.usage == [use(.instagram, "2026-03-18 08:00", minutes: 12)])
        #expect(usage.latestIntervals == app.database.records.usage)
    }

    @Test func appsAndSourcesAreStoredSeparatelyButCountedOnce() {
        report([
            makeInterval("2026-03-18 08:00", "2026-03-18 08:10"),
            makeInterval("2026-03-18 08:10", "2026-03-18 08:11", in: .x),
        ])
        report([makeInterval("2026-03-18 08:05", "2026-03-18 08:15")], from: .phone)
        #expect(usage.intervals.count == 3)
        #expect(app.managers.gate.usageTotals(on: app.now.day).minutes == 15)
    }

    @Test func lateReportMatchesFullReload() {
        report([
            makeInterval("2026-03-18 08:00", "2026-03-18 08:10"), makeInterval("2026-03-01 08:00", "2026-03-01 08:10"),
        ])
        report([makeInterval("2026-03-10 08:00", "2026-03-10 08:10")])
        report([makeInterval("2024-03-10 08:00", "2024-03-10 08:10")])
        let incrementalIntervals = usage.intervals
        app.managers.refresh()
        #expect(incrementalIntervals.count == 3 && incrementalIntervals == usage.intervals)
        #expect(usage.extent == day("2024-03-10")...day("2026-03-18"))
    }

    @Test func invalidIntervalRejectsEntireReport() {
        let validInterval = makeInterval("2026-03-18 08:00", "2026-03-18 08:10")
        #expect(
            report([validInterval, makeInterval("2026-03-18 08:30", "2026-03-18 08:20")]) == .intervalReversed(index: 1)
        )
        #expect(
            report([validInterval, makeInterval("2026-03-18 08:30", "2026-03-18 08:30")]) == .intervalReversed(index: 1)
        )
        #expect(
            report([makeInterval("2026-03-18 08:30", "2026-03-18 09:01"), validInterval]) == .intervalInFuture(index: 0)
        )
        #expect(
            report([validInterval, makeInterval("2026-03-16 08:00", "2026-03-17 08:01")]) == .intervalTooLong(index: 1))
        #expect(report([makeInterval("1900-01-01 00:00", "1900-01-01 00:10")]) == .intervalTooOld(index: 0))
        #expect(report(Array(repeating: validInterval, count: 501)) == .tooManyIntervals(501))
        #expect(app.database.records.usage.isEmpty)
        #expect(report(Array(repeating: validInterval, count: 500)) == nil)
    }

    @Test func storesReplaceRowsAndReportUsageExtent() throws {
        let temporary = try TemporaryDataDirectory()
        let (old, short) = (use(.x, "2019-05-01 10:00", minutes: 1), use(.x, "2026-03-18 08:00", minutes: 1))
        let long = use(.x, "2026-03-18 08:00", minutes: 2)
        for store in [try Storage(directory: temporary.directory).usage, Storage.mock(MockDatabase()).usage] {
            #expect(try store.usageExtent(in: Day.all) == nil)
            try store.add([old, short])
            try store.add([long], removing: [short])
            #expect(try store.intervals(in: Day.all) == [old, long])
            #expect(try store.usageExtent(in: Day.all) == old.day...long.day)
            #expect(try store.usageExtent(in: (old.day + 1)...(long.day - 1)) == nil)
        }
    }
}
