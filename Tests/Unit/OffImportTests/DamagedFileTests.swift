import Foundation
import OffCore
import OffFoundation
import OffStorage
import OffTransfer
import Testing

@testable import OffImport

struct DamagedFileTests {
    private let fixture: ImportFileFixture

    init() throws { fixture = try ImportFileFixture() }

    @Test(arguments: ImportExample.allCases)
    func zippedFileParsesIdentically(example: ImportExample) throws {
        let data = try example.data(on: fixture)
        // Only the file name distinguishes TikTok's watch history from its like list.
        let name = example == .tiktokText ? "Watch History.txt" : "../renamed"
        let zipped = try fixture.zip(["__MACOSX/._a": Data([0, 5]), "README.txt": Data("hello".utf8), name: data])
        #expect(try fixture.read(zipped).payload == fixture.read(data).payload)
    }

    @Test func archiveImportIgnoresIrrelevantEntries() throws {
        let likes = #"[{"timestamp": \#(ImportExample.start + 9000), "label_values": []}]"#
        let archive = try fixture.zip([
            "likes/liked_posts.json": Data(likes.utf8), "messages/message_1.json": Data("{ not even JSON".utf8),
            "ads_and_topics/posts_viewed.json": Data(ImportExample.instagramJSON.utf8),
        ])
        #expect(try fixture.read(archive).usageIntervals == ["instagram 0~30"])
    }

    @Test func invalidOrOversizedInputThrowsSpecificError() throws {
        #expect(fixture.errorCode(of: Data(" \n".utf8)) == "emptyFile")
        #expect(fixture.errorCode(of: Data("<html>".utf8)) == "unknownFormat")
        #expect(fixture.errorCode(of: Data(String(repeating: "[", count: 100_000).utf8)) == "nestedTooDeep")
        let nested = try (0..<4).reduce(Data(ImportExample.youtubeJSON.utf8)) { inner, _ in
            try fixture.zip(["a.zip": inner])
        }
        #expect(fixture.errorCode(of: nested) == "nestedTooDeep")
        let page = ImportExample.youtubeHTML
        let deep = page.replacing("<body>", with: "<body>" + String(repeating: "<div>", count: 300))
        #expect(fixture.errorCode(of: Data(deep.utf8)) == "nestedTooDeep")
        let long = page.replacing("</body>", with: "<!--\(String(repeating: "a", count: 1_100_000))--></body>")
        #expect(fixture.errorCode(of: Data(long.utf8)) == "fileTooLarge")
        let infiniteQuery =
            "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id, '' AS url FROM n"
        let views = try fixture.database("CREATE TABLE visits (id); CREATE VIEW urls AS \(infiniteQuery)")
        #expect(fixture.errorCode(of: views) == "unknownFormat")
    }

    /// CSV and text formats are excluded, because truncation after a complete row is undetectable.
    @Test(arguments: ImportExample.allCases.filter { $0 != .daylioCSV && $0 != .tiktokText })
    func truncatedFileIsRejected(example: ImportExample) throws {
        let data = try example.data(on: fixture)
        for tenth in 1...9 { #expect(fixture.errorCode(of: data.prefix(data.count * tenth / 10)) != nil) }
    }

    /// Imported data must round-trip through an export, and a rejected file must produce a specific error.
    @MainActor @Test(arguments: ImportExample.allCases)
    func mutatedFileImportIsAtomic(example: ImportExample) async throws {
        let original = try example.data(on: fixture)
        let file = fixture.directory.appending(path: "mutated")
        let now = DayCalendar(zone: .gmt).moment(at: Date(timeIntervalSince1970: 1_800_000_000))
        var answers = ImportAnswers(habit: example == .loopCSV ? "Read" : nil)
        answers[mood: "tired"] = 2

        for seed in 0..<120 as Range<UInt64> {
            try Self.mutated(original, seed: seed).write(to: file)
            let database = MockDatabase()
            let transfer = TransferManager(store: MockImportStore(database), service: FileImportService(browsers: nil))
            await transfer.read(ImportFile(file), answers: answers, at: now)
            await transfer.confirm(at: now)
            switch transfer.state {
            case .done:
                try ExportFile.data(for: database.records, today: now.day).write(to: file)
                #expect(throws: Never.self, "seed \(seed)") {
                    try ExportFile.records(in: file, with: StreamingObjectReader(), at: now.instant)
                }
            case .asking, .failed(.file), .failed(.backup):
                #expect(database.records == Records(), "seed \(seed)")
            default:
                Issue.record("seed \(seed) ended in \(transfer.state)")
            }
        }
    }

    private static func mutated(_ original: Data, seed: UInt64) -> Data {
        let fragments = ["\"", "{", "]", ",", "\n", "-", "\\u", "\0", "1e999", "99999999999999999999", "null", "0000"]
        var random = SeededRandom(seed: seed)
        var bytes = Array(original)
        for _ in 0..<random.number(in: 1...4) where !bytes.isEmpty {
            let start = random.number(in: 0...(bytes.count - 1))
            let range = start..<min(bytes.count, start + random.number(in: 1...12))
            switch random.number(in: 0...5) {
            case 0: bytes.removeSubrange(range)
            case 1: bytes.insert(contentsOf: Array(bytes[range]), at: start)
            case 2: bytes.insert(contentsOf: random.pick(fragments).utf8, at: start)
            case 3: bytes[start] ^= 1 << UInt8(random.number(in: 0...7))
            default: bytes[start] = UInt8(random.number(in: 0...255))
            }
        }
        return Data(bytes)
    }
}
