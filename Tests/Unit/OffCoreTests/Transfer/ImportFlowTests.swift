import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage
@testable import OffTransfer

@MainActor
struct ImportFlowTests {
    @Test func unknownMoodPromptsAndNothingIsWrittenBeforeConfirm() async throws {
        let run = try ImportFixture()
        await run.read(
            .daylio, .moods([moodEntry("2026-03-02", "20:00", "Tired"), moodEntry("2026-03-03", "20:00", "tired")]))
        guard case .asking(let question, _) = run.transfer.state else { throw TransferError.noSuchImport }
        #expect(question == .moodLevels(["Tired"]))

        var answers = ImportAnswers()
        answers[mood: " TIRED"] = 2
        await run.transfer.answer(answers, at: run.now)
        guard case .ready(let report, _) = run.transfer.state else { throw TransferError.noSuchImport }
        #expect(report.summary(isDone: false) == "Adds 2 daily moods.")
        #expect(try run.records == Records())

        await run.transfer.confirm(at: run.now)
        #expect(try run.records.moods.map(\.value) == [2, 2])
    }

    @Test func cancelStopsRead() async throws {
        let run = try ImportFixture()
        run.serve { _ in
            while !Task.isCancelled { Thread.sleep(forTimeInterval: 0.001) }
            return ImportContents(.chromium, .reddit(("2026-03-02 12:00", 10)))
        }
        let reading = Task { await run.transfer.read(ImportFixture.file, at: run.now) }
        while !run.transfer.state.isBusy { await Task.yield() }
        run.transfer.cancel()
        await reading.value
        #expect(run.transfer.state == .idle)
    }

    @Test(arguments: ImportFixture.Kind.allCases)
    func cancellationAtLastStepRollsBack(kind: ImportFixture.Kind) throws {
        let run = try ImportFixture(kind)
        let store = run.storage.imports
        let entry = ImportSnapshot(
            id: RecordID(), importedAt: run.now.instant, format: .backup, name: "a", added: 1, updated: 0)
        let change = RecordChange(writes: Scenario.threeDaysIn.records(at: run.now))
        #expect(throws: CancellationError.self) {
            try store.add(progress: { if $0 == 1 { throw CancellationError() } }, change: { _ in (entry, change) })
        }
        #expect(try run.records == Records())
        #expect(try store.loadImports().isEmpty)
    }

    @Test(arguments: ImportFixture.Kind.allCases)
    func importIsIdempotentAndUndoRestoresPreviousState(kind: ImportFixture.Kind) async throws {
        let run = try ImportFixture(kind)
        let imports: [(ImportFormat, ImportContents.Payload)] = [
            (.backup, .backup(Scenario.afterBrokenDay.records(at: run.now))),
            (.chromium, .reddit(("2026-03-02 12:00", 10))),
            (.daylio, .moods([moodEntry("2026-03-10", "20:00", "a", level: 1)])),
            (.daylio, .moods([moodEntry("2026-03-10", "20:00", "a", level: 5)])),
            (.loop, .habit(from: "2026-01-05", "y-n")),
            (.loop, .habit(from: "2026-01-04", "y-yn")),
        ]
        var earlier: [Set<String>] = []
        for (format, payload) in imports {
            earlier.append(try run.contents)
            #expect(try await !run.add(format, payload).changesNothing)
            #expect(try await run.add(format, payload).summary(isDone: true).hasPrefix("Nothing new"))
            let imported = try run.contents
            try await run.undoLatest()
            #expect(try run.contents == imported, "the latest import is the one that added nothing")
        }
        #expect(run.transfer.pastImports.count == imports.count)
        for contents in earlier.reversed() {
            try await run.undoLatest()
            #expect(try run.contents == contents)
        }
        #expect(await run.transfer.undoImport(id: RecordID(), at: run.now) == nil)
        #expect(run.transfer.error == .noSuchImport)
    }

    @Test(arguments: ImportFixture.Kind.allCases)
    func undoPreservesLaterUserEdits(kind: ImportFixture.Kind) async throws {
        let run = try ImportFixture(kind)
        try await run.add(.loop, .habit(from: "2026-03-15", "yy"))
        let edited = CheckInSnapshot(
            CheckInDraft(adherence: .partly), day: day("2026-03-16"), updatedAt: run.now.instant)
        try run.storage.checkIns.update(on: edited.day) { _ in edited }
        try await run.undoLatest()
        #expect(try run.records.checkIns == [edited])
    }

    @Test(arguments: ImportFixture.Kind.allCases, [ImportFormat.backup, .chromium, .daylio, .loop])
    func undoKeepsTheRecordsThatALaterImportAlsoContains(kind: ImportFixture.Kind, format: ImportFormat) async throws {
        let (run, reference) = try (ImportFixture(kind), ImportFixture(kind))
        let moods = (1...5).map { (level: Int) in moodEntry("2026-03-0\(level)", "20:00", "a", level: level) }
        let backup = Scenario.afterBrokenDay.records(at: run.now)
        let (earlier, later): (ImportContents.Payload, ImportContents.Payload) =
            switch format {
            case .backup: (.backup(backup), .backup(backup))
            case .daylio: (.moods(Array(moods[..<3])), .moods(Array(moods[1...])))
            case .loop: (.habit(from: "2026-01-05", "y-n"), .habit(from: "2026-01-05", "y-nyy"))
            default:
                (
                    .reddit(("2026-03-01 12:00", 10), ("2026-03-02 12:00", 10)),
                    .reddit(("2026-03-02 12:00", 10), ("2026-03-03 12:00", 10))
                )
            }
        try await run.add(format, earlier)
        let earlierID = try #require(run.transfer.pastImports.first?.id)
        try await run.add(format, later)
        try await reference.add(format, later)

        #expect(await run.transfer.undoImport(id: earlierID, at: run.now) != nil)
        if format == .loop {
            #expect(try run.records.checkIns.byID == reference.records.checkIns.byID)
            #expect(try run.records.plans == reference.records.plans)
            #expect(try Set(run.records.breaks.map(\.from)) == [day("2026-01-06"), day("2026-01-10")])
        } else {
            #expect(try run.contents == reference.contents)
        }
        try await run.undoLatest()
        try await reference.undoLatest()
        #expect(try run.contents == reference.contents)
    }

    @Test func undoKeepsARemovalThatALaterImportAlsoImplies() async throws {
        let run = try ImportFixture(.sqlite)
        for marks in ["y-", "-y", "-y"] { try await run.add(.loop, .habit(from: "2026-01-05", marks)) }
        let expected = try run.contents
        #expect(await run.transfer.undoImport(id: run.transfer.pastImports[1].id, at: run.now) != nil)
        #expect(try run.contents == expected)
    }

    @Test func unreadableProfileIsReportedAndOthersAreImported() async throws {
        let run = try ImportFixture()
        run.serve { file in
            guard file.name == "Chrome" else { throw ImportError.emptyFile }
            return ImportContents(.chromium, .reddit(("2026-03-02 23:00", 60)))
        }
        await run.transfer.read(
            profiles: ["Safari", "Chrome"].map { ImportFile(ImportFixture.file.url, name: $0) }, at: run.now)
        guard case .ready(let report, _) = run.transfer.state else { throw TransferError.noSuchImport }
        #expect(report.skipped == [SkippedRow("Safari", "The file is empty.")])
        #expect(report.use?.minutes == 60)
    }
}
