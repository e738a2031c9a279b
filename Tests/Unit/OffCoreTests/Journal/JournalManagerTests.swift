import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffStorage

@MainActor struct JournalManagerTests {
    private static let notes = [
        "A long WALK to the Café, near Łódź.", "今日は眠いです。散歩した", "한국어를 공부했다", "Ύπνος. Ёлка 🌙", "ｶﾞｲﾄﾞ と ＴＶ", "𠮷野家で昼",
        "It’s \"not\" a walk OR a run",
    ]

    private func journal(of checkIns: [CheckInSnapshot], moods: [MoodSnapshot] = []) -> JournalManager {
        let journal = JournalManager()
        journal.load(checkIns: checkIns, moods: moods)
        return journal
    }

    private func checkIn(_ note: String, on day: Day, after seconds: Double = 0) -> CheckInSnapshot {
        CheckInSnapshot(CheckInDraft(adherence: .yes, note: note), day: day, updatedAt: Date(milliseconds: 0) + seconds)
    }

    /// Returns the indices of the elements of `notes` that match `query`.
    private func searchIndices(_ query: String) async -> [Int] {
        let journal = journal(of: Self.notes.enumerated().map { checkIn($1, on: Day(number: $0)) })
        defer { #expect(journal.error == nil) }
        return await journal.search(query).map(\.day.number)
    }

    @Test(arguments: [
        ("walk", [6, 0]), ("CAFE wal", [0]), ("cafe\u{301}", [0]), ("lodz", [0]), ("alk", []), ("眠", [1]), ("散歩", [1]),
        ("歩散", []), ("국어", [2]), ("공", [2]), ("ΥΠΝΟΣ елка", [3]), ("🌙", [3]), ("ガイド", [4]), ("カイト", []), ("tv", [4]),
        ("𠮷", [5]), ("野家", [5]), ("it's", [6]),
    ])
    func searchIgnoresCaseAndDiacriticsInAllScripts(query: String, expectedIndices: [Int]) async {
        #expect(await searchIndices(query) == expectedIndices)
    }

    @Test(arguments: [
        ("walk OR run", [6]), ("walk NOT run", [6]), ("\"long", [0]), ("-long*", [0]), ("text0:walk", []),
        ("NEAR(long café)", [0]), ("long\0", [0]), ("\"*", []), ("\"\u{345}", []), ("'; DROP TABLE document; --", []),
    ])
    func searchTreatsOperatorsAsText(query: String, expectedIndices: [Int]) async {
        #expect(await searchIndices(query) == expectedIndices)
    }

    @Test func entriesAreGroupedByMonthWithConflictsAndMood() async throws {
        let march = day("2026-03-02")
        let merged = try CheckInSnapshot.kind.merge(
            checkIn("Early", on: march).copy, checkIn("Late", on: march, after: 9).copy)
        let journal = journal(
            of: [
                checkIn("Old", on: day("2025-12-31")), checkIn(" \n", on: day("2026-01-05")),
                try CheckInSnapshot(merged),
            ],
            moods: [MoodSnapshot(day: day("2025-12-31"), value: 1.5, source: "daylio")])
        #expect(journal.months.map(\.name) == ["March 2026", "December 2025"])
        #expect(journal.entries.map(\.note) == ["Late", "Early", "Old"])
        #expect(journal.entries.map(\.mood?.nearestLevel) == [nil, nil, .bad])
        #expect(await journal.search("early").map { $0.other != nil } == [true])
    }

    @Test func editAndEraseUpdateSearchIndex() async {
        let app = TestApp()
        let journal = app.managers.journal
        app.checkIn(CheckInDraft(adherence: .yes, note: "heron"))
        #expect(await journal.search("heron").count == 1)
        app.checkIn(CheckInDraft(adherence: .yes, note: "otter"), isEdit: true)
        #expect(await journal.search("heron").isEmpty)
        #expect(await journal.search("otter").count == 1)
        await app.managers.backup.eraseEverything()
        app.managers.refresh()
        #expect(await journal.search("otter").isEmpty)
    }
}
