import Foundation
import Observation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffDesktop
@testable import OffFoundation
@testable import OffInsight
@testable import OffRules
@testable import OffStorage

@MainActor struct ChangeObservationTests {
    enum Backend: CaseIterable {
        case sqlite, mock
    }

    private static let statsTopics: Set<Topic> = [.stats, .timeWonBack, .trends, .trialOutcomes, .insights]

    private let clock = MockClock(now: moment("2026-03-18 09:00").instant)
    private let temporary: TemporaryDataDirectory
    private let database: Database

    init() throws {
        temporary = try TemporaryDataDirectory()
        database = try temporary.directory.openDatabase()
    }

    private func makeManagers(_ backend: Backend, services: HostServices = HostServices()) throws -> AppManagers {
        var records = Records()
        records.plans = [plan(.evening)]
        try database.add(records)
        let storage: Storage =
            backend == .sqlite ? .sqlite(database, temporary.directory) : .mock(MockDatabase(records))
        let managers = AppManagers(storage: storage, clock: clock, services: services)
        managers.bootstrap.bootstrap(managers)
        return managers
    }

    @discardableResult
    private func saveCheckIn(in managers: AppManagers, daysAgo: Int = 0) -> Bool {
        let now = managers.clock.now
        return managers.checkIn.save([.adherence(.yes)], on: now.day - daysAgo, plans: managers.plan.timeline, at: now)
    }

    @Test(arguments: Backend.allCases) func checkInReloadsOnlyDependentTopics(backend: Backend) throws {
        let managers = try makeManagers(backend)
        #expect(managers.applyChanges().isEmpty)
        saveCheckIn(in: managers)
        #expect(managers.applyChanges() == Self.statsTopics.union([.checkIns, .checkInForm, .journal, .attributes]))
        #expect(managers.stats.streakMetrics.current == 1)
        #expect(managers.applyChanges().isEmpty)
    }

    @Test(arguments: Backend.allCases) func quietTimeReloadsGateAndUsageSummaries(backend: Backend) throws {
        let managers = try makeManagers(backend)
        managers.quiet.start(minutes: 30, plans: managers.plan.timeline, at: managers.clock.now)
        #expect(managers.applyChanges() == Self.statsTopics.union([.quiet, .watches, .gate, .shields]))
    }

    @Test(arguments: Backend.allCases) func settingReloadsOnlyObserversOfItsKey(backend: Backend) throws {
        let managers = try makeManagers(backend)
        let (plans, now) = (managers.plan.timeline, managers.clock.now)
        managers.settings.setAppearance(.dark, at: now)
        #expect(managers.applyChanges() == [.settings])
        managers.watch.setEarlierMinutes(60, plans: plans, at: now)
        #expect(managers.applyChanges() == Self.statsTopics.union([.watches]))
        managers.clock.changeDayRule(to: DayRule(dayStart: DayRule().dayStart, zone: "Europe/Lisbon"), plans: plans)
        #expect(managers.applyChanges() == Topic.all)
    }

    @Test func checkInRereadsOnlyItsDay() throws {
        let managers = try makeManagers(.sqlite)
        saveCheckIn(in: managers, daysAgo: 1)
        managers.applyChanges()
        // Raw SQL bypasses `RecordTable`, so only a read of yesterday could show this deletion.
        try database.execute("DELETE FROM check_in")
        saveCheckIn(in: managers)
        managers.applyChanges()
        #expect(managers.checkIn.checkIns.map(\.day) == [day("2026-03-17"), day("2026-03-18")])
    }

    @Test func rolledBackWriteReloadsNothing() throws {
        let managers = try makeManagers(.sqlite)
        #expect(throws: CancellationError.self) {
            try database.transaction { () throws -> Void in
                try database.save(MoodSnapshot(day: day("2026-03-18"), value: 3, source: "daylio"))
                throw CancellationError()
            }
        }
        #expect(managers.applyChanges().isEmpty)
    }

    @Test func removedRecordIsUnloaded() throws {
        let managers = try makeManagers(.sqlite)
        let mood = MoodSnapshot(day: day("2026-03-18"), value: 3, source: "daylio")
        try database.save(mood)
        managers.applyChanges()
        #expect(managers.mood.history.map(\.value) == [3])
        try database.remove(mood)
        managers.applyChanges()
        #expect(managers.mood.history.isEmpty)
    }

    @Test func commitByOtherConnectionReloadsAllTopics() throws {
        let managers = try makeManagers(.sqlite)
        try temporary.directory.openDatabase().save(MoodSnapshot(day: day("2026-03-18"), value: 3, source: "daylio"))
        #expect(managers.applyChanges() == Topic.all)
        #expect(managers.mood.history.map(\.value) == [3])
        #expect(managers.applyChanges().isEmpty)
    }

    @Test func writeOverKeyLimitReloadsEntireKind() throws {
        let managers = try makeManagers(.sqlite)
        var records = Records()
        records.moods = (0...ChangeSet.maximumKeyCount).map {
            MoodSnapshot(day: day("2026-03-18") - $0, value: 3, source: "daylio")
        }
        try database.add(records)
        #expect(!managers.applyChanges().contains(.plan))
        #expect(managers.mood.history.count == 1001)
    }

    @Test func stateOutsideRecordsReloadsItsTopic() throws {
        var services = HostServices()
        services.shield = .mock(isGranted: true)
        let managers = try makeManagers(.mock, services: services)
        managers.applyChanges()
        managers.shield?.resetReachedLimits()
        #expect(managers.applyChanges() == [.shields])
        try #require(managers.ai).removeKey()
        #expect(managers.applyChanges() == [.ai])
    }

    @Test func everyRecordKindIsObserved() throws {
        let managers = try makeManagers(.mock)
        let sources = Topic.allCases.flatMap { $0.makeDefinition(for: managers).observedData }
        for kind in RecordKind.all {
            var changes = ChangeSet()
            changes.insert(key: nil, intoTable: kind.table)
            let isObserved = sources.contains { changes.contains($0) }
            #expect(isObserved, "\(kind.table)")
        }
    }

    @Test func everyManagerHasTopic() throws {
        var services = HostServices()
        (services.shield, services.access, services.dns) = (.mock(isGranted: true), .mock, .mock)
        let managers = try makeManagers(.mock, services: services)
        let injected = Set(managers.all.map { ObjectIdentifier($0) })
        let stored = Mirror(reflecting: managers).children.compactMap { $0.value as? any AnyObject & Observable }
        #expect(Set(stored.map { ObjectIdentifier($0) }) == injected)
    }
}
