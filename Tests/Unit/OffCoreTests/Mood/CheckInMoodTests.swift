import Foundation
import Testing

@testable import OffCore
@testable import OffRules
@testable import OffStorage
@testable import OffTransfer

/// The current Day is Wednesday 18 March, a plan day. 15 March is a rest day.
@MainActor struct CheckInMoodTests {
    private let plans = PlanTimeline(versions: [plan(.weekdayDetox)])
    private let imported = ImportContents.Payload.moods([
        moodEntry("2026-03-18", "07:00", "", level: 3), moodEntry("2026-03-18", "08:00", "", level: 4),
    ])

    @discardableResult
    private func save(_ answers: CheckInAnswer..., on date: String = "2026-03-18", in run: ImportFixture)
        -> CheckInError?
    {
        let manager = CheckInManager(store: run.storage.checkIns)
        manager.save(answers, on: day(date), isEdit: true, plans: plans, at: run.now)
        return manager.error
    }

    private func loadMoods(in run: ImportFixture) throws -> [String] {
        try run.records.moods.map { "\($0.value) \($0.source)" }
    }

    @Test(arguments: ImportFixture.Kind.allCases) func moodCanBeSetPreservedChangedAndCleared(kind: ImportFixture.Kind)
        throws
    {
        let run = try ImportFixture(kind)
        #expect(save(.mood(.good), in: run) == .missingAdherence)
        #expect(try loadMoods(in: run) == [])
        save(.adherence(.yes), .mood(.good), in: run)
        save(.note("Later"), in: run)
        #expect(try loadMoods(in: run) == ["4.0 off"])
        save(.mood(.awful), in: run)
        #expect(try loadMoods(in: run) == ["1.0 off"])
        save(.mood(nil), in: run)
        #expect(try loadMoods(in: run) == [])
        #expect(try run.records.checkIns.map(\.draft) == [CheckInDraft(adherence: .yes, note: "Later")])
    }

    @Test(arguments: ImportFixture.Kind.allCases) func moodAloneCountsAsCheckInOnRestDay(kind: ImportFixture.Kind)
        throws
    {
        let (run, sunday) = (try ImportFixture(kind), "2026-03-15")
        #expect(save(.mood(.okay), .note("Soon gone"), on: sunday, in: run) == nil)
        #expect(save(.note(""), on: sunday, in: run) == nil)
        #expect(try run.records.checkIns.isEmpty)
        let manager = CheckInManager(store: run.storage.checkIns)
        manager.load(today: day(sunday))
        #expect(manager.hasCheckedInToday)
        #expect(save(.mood(nil), on: sunday, in: run) == nil)
        #expect(save(.mood(nil), on: sunday, in: run) == .emptyCheckIn())
    }

    @Test func failedMoodSaveRollsBackCheckIn() throws {
        let run = try ImportFixture(.sqlite)
        try run.storage.directory?.openDatabase()
            .execute("CREATE TRIGGER refuse BEFORE INSERT ON mood BEGIN SELECT raise(ABORT, 'no'); END")
        #expect(save(.adherence(.yes), .mood(.good), in: run) != nil)
        #expect(try run.records.checkIns.isEmpty)
    }

    @Test func enteredMoodReplacesImportedMoodAndSurvivesUndo() async throws {
        let run = try ImportFixture(.sqlite)
        try await run.add(.daylio, imported)
        save(.adherence(.yes), in: run)
        #expect(try loadMoods(in: run) == ["3.5 daylio"])
        save(.mood(.good), in: run)
        try await run.undoLatest()
        #expect(try loadMoods(in: run) == ["4.0 off"])
    }

    @Test func importDoesNotOverwriteEnteredMood() async throws {
        let run = try ImportFixture()
        save(.adherence(.yes), .mood(.bad), in: run)
        #expect(try await run.add(.daylio, imported).skipped.map(\.location) == ["2026-03-18"])
        #expect(try loadMoods(in: run) == ["2.0 off"])
    }
}
