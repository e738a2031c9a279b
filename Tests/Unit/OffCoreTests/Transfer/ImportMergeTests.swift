import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage
@testable import OffTransfer

@MainActor
struct ImportMergeTests {
    private func minutes(_ run: ImportFixture) throws -> [String] {
        try AppUsage.aggregate(run.records.usage).map { "\($0.day) \(Int($0.minutes))" }
    }

    private func states(_ run: ImportFixture, from first: String, count: Int) throws -> [DayState] {
        let records = try run.records
        let plans = PlanTimeline(versions: records.plans, breaks: records.breaks)
        let dayHistory = DayHistory(plans: plans, checkIns: records.checkIns, today: run.now.day)
        return (0..<count).map { dayHistory.status(of: day(first) + $0).state }
    }

    @Test func usageIsSplitAtLocalDayBoundary() async throws {
        var run = try ImportFixture()
        run.now = moment("2026-03-18 09:00", in: "America/New_York")
        try await run.add(.chromium, .reddit(("2026-03-03 08:45", 35), ("2026-03-08 06:30", 100)))
        #expect(try minutes(run) == ["2026-03-02 15", "2026-03-03 20", "2026-03-07 90", "2026-03-08 10"])
    }

    @Test func laterExportAddsOnlyNewUsageAcrossZones() async throws {
        var run = try ImportFixture()
        try await run.add(
            .chromium, .reddit(("2026-03-01 12:00", 10), ("2026-03-02 01:00", 10), ("2026-03-03 12:00", 10)))
        run.now = moment("2026-03-18 09:00", in: "Asia/Tokyo")
        let report = try await run.add(
            .chromium, .reddit(("2026-03-02 01:00", 10), ("2026-03-03 12:00", 25), ("2026-03-04 12:00", 5)))
        #expect(report.summary(isDone: true) == "Added 1 session and updated 1. 1 was already here.")
        #expect(try minutes(run) == ["2026-03-01 20", "2026-03-03 25", "2026-03-04 5"])
    }

    @Test func dailyMoodIsMeanOfEntriesWithinDay() async throws {
        let run = try ImportFixture()
        let entries = [
            moodEntry("2026-03-02", "09:00", "", level: 5), moodEntry("2026-03-03", "03:59", "", level: 2),
            moodEntry("2026-03-03", "04:00", "", level: 1),
        ]
        try await run.add(.daylio, .moods(entries))
        #expect(try run.records.moods.map(\.value) == [3.5, 1])
    }

    @Test func habitFillsDaysBeforeFirstPlanWithoutOverwritingCheckIns() async throws {
        var existing = Records()
        existing.plans = [plan(.evening, from: "2026-03-08")]
        let userCheckIn = CheckInSnapshot(
            CheckInDraft(note: "mine"), day: day("2026-03-06"), updatedAt: instant("2026-03-06T20:00:00Z"))
        existing.checkIns = [userCheckIn]
        let run = try ImportFixture(holding: existing)
        let report = try await run.add(.loop, .habit(from: "2026-03-02", "yn-?yyyy"))

        #expect(
            try states(run, from: "2026-03-01", count: 8) == [
                .rest, .kept, .broken, .rest, .unknown, .rest, .kept, .unknown,
            ])
        #expect(try run.records.checkIns.contains(userCheckIn))
        #expect(report.skipped.map(\.location) == ["2026-03-08 to 2026-03-09", "2026-03-06"])
        #expect(
            try PlanTimeline(versions: run.records.plans).versions.map(\.name) == ["No scrolling", "Evenings only"])
    }

    @Test(arguments: ImportFixture.Kind.allCases)
    func daysBetweenLastHabitEntryAndPlanAreRestDays(kind: ImportFixture.Kind) async throws {
        var existing = Records()
        existing.plans = [plan(.evening, from: "2026-03-08")]
        let run = try ImportFixture(kind, holding: existing)
        let withGap: [DayState] = [.kept, .kept, .rest, .rest, .rest, .unknown]

        let report = try await run.add(.loop, .habit(from: "2026-03-03", "yy"))
        #expect(report.parts.last == "3 rest days after the last entry")
        #expect(try states(run, from: "2026-03-03", count: 6) == withGap)

        try await run.add(.loop, .habit(from: "2026-03-03", "yyn"))
        #expect(try states(run, from: "2026-03-05", count: 3) == [.broken, .rest, .rest])
        try await run.add(.loop, .habit(from: "2026-03-03", "yynyy"))
        #expect(try states(run, from: "2026-03-05", count: 3) == [.broken, .kept, .kept])

        try await run.undoLatest()
        try await run.undoLatest()
        #expect(try states(run, from: "2026-03-03", count: 6) == withGap)
    }

    @Test func habitReimportOnLaterDayAddsNothing() async throws {
        var run = try ImportFixture()
        try await run.add(.loop, .habit(from: "2026-03-03", "yy"))
        run.now = moment("2026-03-25 09:00")
        let report = try await run.add(.loop, .habit(from: "2026-03-03", "yy"))
        #expect(report.changesNothing)
        #expect(run.transfer.pastImports.map(\.added) == [0, 2])
    }

    @Test func laterImportedPlanOverridesHabitRestDays() async throws {
        let run = try ImportFixture()
        try await run.add(.loop, .habit(from: "2026-03-03", "yy"))
        var backup = Records()
        backup.plans = [plan(.evening, from: "2026-03-06")]
        try await run.add(.backup, .backup(backup))
        #expect(try states(run, from: "2026-03-04", count: 3) == [.kept, .rest, .unknown])
    }

    @Test func habitDoesNotCountAsFirstPlan() async throws {
        let run = try ImportFixture()
        try await run.add(.loop, .habit(from: "2026-03-15", "yyy"))
        let plans = PlanManager(store: run.storage.plans)
        plans.load(at: run.now)
        #expect(!plans.hasPlan)
        plans.save(PlanDraft(.evening, apps: [.reddit]), at: run.now)
        #expect(plans.activePlan?.name == "Evenings only")
    }

    @Test(arguments: [
        ("2026-03-02 23:00", "Better sleep"), ("2026-03-02 08:00", "Morning focus"),
        ("2026-03-02 15:00", "60 minutes a day"),
    ])
    func suggestedPlanTargetsPeakUsageHours(start: String, name: String) async throws {
        let report = try await ImportFixture().add(.chromium, .reddit(("2025-01-01 23:00", 200), (start, 90)))
        let draft = try #require(report.suggestion?.draft)
        try draft.validate()
        #expect(draft.name == name)
        #expect(draft.firstRule.apps == [.reddit])
    }

    @Test func futureDatedVisitDoesNotShiftRecentUsage() async throws {
        let report = try await ImportFixture().add(
            .chromium, .reddit(("2026-03-02 23:00", 90), ("2036-01-01 15:00", 1)))
        #expect(report.recentUsage?.minutes == 90)
        #expect(report.suggestion?.draft.name == "Better sleep")
    }

    @Test func moodComparisonUsesOnlyDaysWithUsage() {
        let days = (10...19).map { "2026-03-\($0)" }
        let moods = zip(days, [5.0, 4, 5, 4, 2, 3, 2, 1, 1, 1]).map {
            MoodSnapshot(day: day($0), value: $1, source: "daylio")
        }
        let intervals = days.prefix(8).enumerated().map { use(.reddit, "\($1) 12:00", minutes: Double($0 + 1) * 10) }
        let halves = MoodUsageComparison(moods: moods, minutes: DailyMinutes(intervals)).halves
        #expect([halves?.lowUsage.meanMood, halves?.highUsage.meanMood] == [4.5, 2])
        #expect(halves?.highUsage.minutes == 50...80)
        #expect(MoodUsageComparison(moods: moods, minutes: DailyMinutes(Array(intervals.prefix(7)))).halves == nil)
    }

    @Test func timeSetOperationsMatchIntegerSets() {
        var random = SeededRandom(seed: 5)
        func ranges() -> [Range<Int>] {
            (0..<random.number(in: 0...6)).map { _ in
                let start = random.number(in: 0...40)
                return start..<(start + random.number(in: 0...9))
            }
        }
        for _ in 0..<300 {
            let (first, second) = (ranges(), ranges())
            let (one, other) = (Set(first.joined()), Set(second.joined()))
            #expect(Array(TimeSet(first).union(TimeSet(second)).ranges.joined()) == one.union(other).sorted())
            #expect(
                Array(TimeSet(first).subtracting(TimeSet(second)).ranges.joined()) == one.subtracting(other).sorted())
            #expect(
                Array(TimeSet(first).intersection(TimeSet(second)).ranges.joined()) == one.intersection(other).sorted())
        }
    }
}
