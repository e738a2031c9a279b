import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage

@MainActor struct BootstrapTests {
    private let clock = MockClock(now: moment("2026-03-18 09:00").instant)

    private func start(loading topics: Set<Topic>) -> AppManagers {
        let managers = AppManagers(storage: Scenario.fourMonthsIn.storage(clock: clock), clock: clock)
        managers.bootstrap.bootstrap(managers, loading: topics)
        return managers
    }

    @Test func topicsAreInDependencyOrder() {
        let managers = start(loading: [])
        for (index, topic) in Topic.allCases.enumerated() {
            #expect(topic.makeDefinition(for: managers).needs.isSubset(of: Topic.allCases.prefix(index)), "\(topic)")
        }
    }

    @Test func gateTopicLoadsOnlyPlanAndRecentUsage() {
        let managers = start(loading: [.gate])
        managers.refresh()
        #expect(managers.gate.evaluate(.app(.app(.instagram)), at: managers.clock.now).reason == .outsideHours)
        #expect(managers.gate.current.usage == start(loading: Topic.all).gate.current.usage)
        #expect(managers.checkIn.checkIns.isEmpty && managers.usage.intervals.isEmpty && managers.mood.moods.isEmpty)
    }

    @Test func refreshReloadsOnlyChangedTopicsAndDependents() throws {
        let app = TestApp()
        let storage = Storage.mock(app.database)
        app.managers.checkIn.save(
            [.adherence(.yes)], on: app.now.day, plans: app.managers.plan.timeline, at: app.now)

        #expect(!app.managers.applyChanges().contains(.moods))
        #expect(app.managers.stats.streakMetrics.current == 1)
        try storage.moods.save([MoodSnapshot(day: app.now.day, value: 3, source: "daylio")])
        #expect(app.managers.mood.moods.isEmpty)
        app.managers.applyChanges()
        #expect(app.managers.mood.moods.map(\.value) == [3])
    }

    @Test func refreshReloadsAllTopicsAfterDayRollover() {
        let app = TestApp()
        app.checkIn()
        app.clock.now += 86_400
        app.managers.settings.setAppearance(.dark, at: app.now)
        app.managers.applyChanges()
        #expect(!app.managers.checkIn.hasCheckedInToday)
    }

    @Test func loadErrorPersistsUntilFailedTopicLoads() throws {
        let temporary = try TemporaryDataDirectory()
        let database = try temporary.directory.openDatabase()
        let managers = AppManagers(storage: .sqlite(database, temporary.directory), clock: clock)
        try database.execute("ALTER TABLE check_in RENAME TO hidden")
        managers.bootstrap.bootstrap(managers)
        managers.settings.setAppearance(.dark, at: managers.clock.now)
        managers.applyChanges()
        #expect(managers.bootstrap.error is CheckInError)

        try database.execute("ALTER TABLE hidden RENAME TO check_in")
        managers.settings.setAppearance(.light, at: managers.clock.now)
        managers.applyChanges()
        #expect(managers.bootstrap.error == nil)
        #expect(managers.stats.weekDays.count == 7)
    }

    @Test func gateIncludesRecordedUsageWithoutRefresh() {
        let app = TestApp()
        let interval = UsageReport.Interval(app: .app(.instagram), start: app.now.instant - 600, end: app.now.instant)
        app.managers.usage.record(UsageReport(source: .extension, intervals: [interval]), at: app.now)
        #expect(app.managers.gate.usageTotals(on: app.now.day).minutes == 10)
    }
}
