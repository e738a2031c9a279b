import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffImport
@testable import OffRules
@testable import OffStorage
@testable import OffTransfer

/// End-to-end import tests for archives that contain several sources.
@MainActor
struct ArchiveImportTests {
    private let fixture: ImportFileFixture
    private let database = MockDatabase()
    private let transfer: TransferManager
    private let now = DayCalendar(zone: .gmt).moment(at: Date(timeIntervalSince1970: 1_800_000_000))

    init() throws {
        fixture = try ImportFileFixture()
        transfer = TransferManager(store: MockImportStore(database), service: FileImportService(browsers: nil))
    }

    private func readFile(_ data: Data) async throws {
        let file = fixture.directory.appending(path: "chosen")
        try data.write(to: file)
        await transfer.read(ImportFile(file), at: now)
    }

    private func confirm() async throws -> ImportReport {
        await transfer.confirm(at: now)
        let report: ImportReport? = if case .done(let report) = transfer.state { report } else { nil }
        return try #require(report, "\(transfer.state)")
    }

    @Test func takeoutImportsAllSourcesDeduplicatesTimeAndListsSkippedFiles() async throws {
        let photo = Data([1])
        try await readFile(
            fixture.zip([
                "Takeout/Drive/tax.zip": fixture.zip(["a.txt": photo]).dropLast(30),
                "Takeout/Chrome/History.json": ImportExample.chromeTakeout.data(on: fixture),
                "Takeout/YouTube/Verlauf/Wiedergabeverlauf.html": ImportExample.youtubePage.data(on: fixture),
                "Takeout/Fotos/1.jpg": photo, "Takeout/Fotos/2.jpg": photo, "Takeout/Fotos/3.jpg": photo,
                "Takeout/Fotos/4.jpg": photo, "Takeout/index.html": Data("<html></html>".utf8),
            ]))
        let report = try await confirm()
        #expect(report.formats == [.chromium, .youtube])
        #expect(report.use?.totals.map(\.minutes) == [1.5, 0.5])
        #expect(report.skipped.first?.location == "the file Takeout/Drive/tax.zip")
        #expect(report.notes.last?.hasSuffix("Takeout/index.html and 4 files in Takeout/Fotos.") == true)
        #expect(transfer.pastImports.map(\.format) == [.several])
        await transfer.undoImport(id: try #require(transfer.pastImports.first?.id), at: now)
        #expect(database.records == Records())
    }

    @Test func backupIsAppliedBeforeOtherSourcesAndImportIsIdempotent() async throws {
        let archive = try fixture.zip([
            "diary.csv": Data("full_date,weekday,mood\n2026-03-02,Monday,rad\n".utf8),
            "off-backup.json": ImportExample.backup.data(on: fixture),
            "instagram.zip": ImportExample.instagramPage.data(on: fixture),
            "Loop.db": ImportExample.loopDatabase.data(on: fixture),
        ])
        try await readFile(archive)
        #expect(try await confirm().formats == [.backup, .instagram, .daylio, .loop])
        #expect(database.records.moods.map(\.value) == [5])
        #expect(database.records.checkIns.filter { $0.source == nil }.count == 1)
        try await readFile(archive)
        #expect(try await confirm().changesNothing)
    }

    @Test func zoneAnswerResumesImport() async throws {
        try await readFile(Data(ImportExample.takeoutPage([ImportExample.takeoutRow("2 Mar 2026, 17:30:00 IST")]).utf8))
        guard case .asking(.zone(_, _, let zones), _) = transfer.state else { throw ImportError.emptyFile }
        var answers = ImportAnswers()
        answers.zone = TimeZone(identifier: zones[0])
        await transfer.answer(answers, at: now)
        #expect(try await confirm().added == 1)
        #expect(database.records.usage.map(\.start.milliseconds) == [ImportExample.start * 1000])
    }

    @Test(arguments: [
        (#"{"Likes and Favorites": {}}"#, "this TikTok export has no watch history"),
        (#"{"Browser History": []}"#, "this Chromium history shows no time on a social app"),
        ("full_date,mood\nsoon,rad", "all that could count in this Daylio diary was left out"),
        (#"{"format": "off-backup", "version": 1}"#, "this backup has no records"),
    ])
    func emptyImportReportsReason(file: String, expectedReason: String) async throws {
        try await readFile(Data(file.utf8))
        #expect(try await confirm().summary(isDone: true).hasPrefix("Nothing to add: \(expectedReason)"))
    }

    @Test func estimatedUsageIsNotTreatedAsLowUsage() async throws {
        try await readFile(ImportExample.youtubePage.data(on: fixture))
        let suggestion = try #require(try await confirm().suggestion)
        #expect(suggestion.draft.name == PlanDraft(.halfHour).name)
        #expect(suggestion.reason.contains("your real use is likely higher"))
    }
}
