import Foundation
import OffCore
import OffFoundation
import OffLibrary
import OffMarkdown

/// Times a search of ten years of daily notes for every prefix of each query.
@MainActor enum JournalSearchTiming {
    private static let queries = ["sleep", "the", "CAFE", "t a s i o w", "th an in to", "眠い", "散歩した", "xylophone"]

    /// Returns durations in milliseconds.
    static func measureMetrics() async throws -> [String: Double] {
        let (journal, checkIns) = (JournalManager(), loadCheckIns())
        journal.load(checkIns: checkIns, moods: [])
        func timeSearch(_ query: String) async -> Double {
            await ContinuousClock().measure { _ = await journal.search(query) } / .milliseconds(1)
        }
        let first = await timeSearch("sleep")
        guard await journal.search("cafe 眠").count == checkIns.count / 2 else {
            throw StorageError.storageFailed(detail: "the search should find every second note")
        }

        var durations: [Double] = []
        for query in queries {
            for length in 1...query.count { durations.append(await timeSearch(String(query.prefix(length)))) }
        }
        durations.sort()
        return ["first": first, "median": durations[durations.count / 2], "slowest": durations[durations.count - 1]]
    }

    /// Uses a paragraph of a built-in article as each note, so that common words occur in most notes.
    private static func loadCheckIns() -> [CheckInSnapshot] {
        var random = SeededRandom(seed: 1)
        let paragraphs = StandardLibraryService(client: MockHTTPClient(), parse: MarkdownReader.blocks)
            .builtInArticles()
            .flatMap { $0.markdown.components(separatedBy: "\n\n") }
        return (0..<3652).map { number in
            let note = random.pick(paragraphs) + (number.isMultiple(of: 2) ? " Café。眠いので散歩した。" : "")
            return CheckInSnapshot(CheckInDraft(note: note), day: Day(number: number), updatedAt: .distantPast)
        }
    }
}
