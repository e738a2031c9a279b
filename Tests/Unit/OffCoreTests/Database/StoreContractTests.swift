import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage

/// Contract tests that run against both the mock stores and the SQLite stores.
@Suite struct StoreContractTests {
    enum Kind: CaseIterable {
        case mock, sqlite
    }

    private let temporary: TemporaryDataDirectory
    private let noon = instant("2026-03-18T12:00:00.125Z")

    init() throws { temporary = try TemporaryDataDirectory() }

    private func storage(_ kind: Kind) throws -> Storage {
        kind == .mock ? .mock(MockDatabase()) : try Storage(directory: temporary.directory)
    }

    @Test(arguments: Kind.allCases) func plansRoundTripAndCanBeRemoved(kind: Kind) throws {
        let store = try storage(kind).plans
        let first = plan(.halfHour, apps: [.youtube, .x]) {
            ($0.feedsOnly, $0.sites, $0.isStrict) = ([.youtube], [domain("a.org")], true)
        }
        let (second, third) = (plan(.morningFocus), plan(.sleep))
        var change = RecordChange()
        change.writes.plans = [first, second]
        try store.save(change)
        (change.writes.plans, change.removals.plans) = ([third], [second])
        try store.save(change)
        #expect(Set(try store.loadTimeline(from: nil, at: moment("2026-03-18 12:00")).versions) == [first, third])
    }

    @Test(arguments: Kind.allCases) func breaksAreReplacedByID(kind: Kind) throws {
        let store = try storage(kind).plans
        let long = BreakSnapshot(from: day("2026-04-01"), through: day("2026-04-09"))
        let short = BreakSnapshot(id: long.id, from: long.from, through: long.from, updatedAt: noon)
        func save(_ writes: [BreakSnapshot], removing removals: [BreakSnapshot] = []) throws -> [BreakSnapshot] {
            var change = RecordChange()
            (change.writes.breaks, change.removals.breaks) = (writes, removals)
            try store.save(change)
            return try store.loadTimeline(from: nil, at: moment("2026-03-18 12:00")).breaks
        }
        #expect(try save([long]) == [long])
        #expect(try save([short]) == [short])
        #expect(try save([], removing: [long]).isEmpty)
    }

    @Test(arguments: Kind.allCases) func checkInIsUniquePerDayAndPreservesSpecialCharacters(kind: Kind) throws {
        let store = try storage(kind).checkIns
        let draft = CheckInDraft(
            measurementWrong: true, ratings: ratings([.clarity: 1, .patience: 10]), urgeLevel: UrgeLevel.none,
            note: "'); DROP TABLE plan;--\0\n眠い 🌙")
        let later = CheckInSnapshot(draft, day: day("2026-03-18"), updatedAt: noon)
        let earlier = CheckInSnapshot(CheckInDraft(adherence: .no), day: day("2026-03-17"), updatedAt: noon)
        let edit = CheckInSnapshot(CheckInDraft(adherence: .yes), day: earlier.day, updatedAt: noon + 1)
        for checkIn in [later, earlier] { try store.update(on: checkIn.day) { _ in checkIn } }
        #expect(throws: CancellationError.self) { try store.update(on: edit.day) { _ in throw CancellationError() } }
        #expect(try store.loadCheckIns() == [earlier, later])
        try store.update(on: edit.day) { $0 == earlier ? edit : later }
        #expect(try store.checkIn(on: edit.day) == edit)
    }

    @Test(arguments: Kind.allCases) func repeatedMergeDoesNotRevertLaterEdit(kind: Kind) throws {
        let (store, date) = (try storage(kind).checkIns, day("2026-03-18"))
        let sent = DayAnswers(
            day: date, checkIn: CheckInSnapshot(CheckInDraft(adherence: .no, note: "Oops"), day: date, updatedAt: noon),
            mood: MoodSnapshot(.bad, day: date, updatedAt: noon))
        try store.merge(sent, receipt: SettingSnapshot(.device("receipt"), true, updatedAt: .init(milliseconds: 1)))
        #expect(try store.loadCheckIns() == [sent.checkIn])
        try store.updateAnswers(on: date) { try $0.with([.note(""), .mood(.good)], isPlanDay: true, at: noon + 60) }
        try store.merge(sent, receipt: SettingSnapshot(.device("receipt"), true, updatedAt: .init(milliseconds: 1)))
        #expect(try store.checkIn(on: date)?.draft == CheckInDraft(adherence: .no))
        #expect(try store.checkIn(on: date)?.otherEdits == [])
        #expect(try store.loadMoods(in: date...date).map(\.value) == [4])
    }

    @Test(arguments: Kind.allCases) func saveBaselinePreservesUnsetAttributes(kind: Kind) throws {
        let store = try storage(kind).attributes
        try store.saveBaseline(ratings([.focus: 3, .drive: 4]), at: noon)
        try store.saveBaseline(ratings([.focus: 5]), at: noon)
        #expect(try store.loadBaseline().numbers == [.focus: 5, .drive: 4])
    }

    @Test(arguments: Kind.allCases) func pausesAreQueryableByDayAndID(kind: Kind) throws {
        let store = try storage(kind).urges
        let old = UrgeSnapshot(at: noon - 86_400, day: day("2026-03-17"))
        let passed = UrgeSnapshot(
            at: noon, day: day("2026-03-18"), app: .site(domain("a.org")), need: .anxiety, outcome: .gaveIn,
            pass: .init(start: noon, end: noon + 300), updatedAt: noon)
        try store.save(passed)
        try store.save(old)
        #expect(try store.urges(in: Day.all) == [old, passed])
        #expect(try store.urges(in: passed.day...passed.day) == [passed])
        #expect(try store.urge(id: #require(RecordID(old.id.description.lowercased()))) == old)
    }

    @Test(arguments: Kind.allCases) func duplicateIntervalsAreStoredOnce(kind: Kind) throws {
        let store = try storage(kind).usage
        let (first, second) = (use(.x, "2026-03-17 10:00", minutes: 2), use(.x, "2026-03-18 10:00", minutes: 3))
        try store.add([second, first, second])
        try store.add([first])
        #expect(try store.intervals(in: Day.all) == [first, second])
        #expect(try store.intervals(in: second.day...second.day) == [second])
    }

    @Test(arguments: Kind.allCases) func settingCanBeUpdatedAndRemoved(kind: Kind) throws {
        let store = try storage(kind).settings
        try store.set(.dark, for: .appearance, at: noon)
        try store.set(.light, for: .appearance, at: noon)
        #expect(try store.value(for: .appearance) == .light)
        try store.removeSetting(named: "appearance")
        #expect(try store.value(for: .appearance) == nil)
    }
}
