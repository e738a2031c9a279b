import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage
@testable import OffTransfer

/// A `TransferManager` on a mock or SQLite store, with a stub service that returns contents instead of reading files.
@MainActor
struct ImportFixture {
    enum Kind: CaseIterable {
        case mock, sqlite
    }

    private final class Service: ImportService, @unchecked Sendable {
        // This property is mutated only between reads.
        var result: @Sendable (ImportFile) throws -> ImportContents = { _ in throw ImportError.emptyFile }

        func listBrowserProfiles() -> [ImportFile] { [] }

        func read(
            _ file: ImportFile, plan: Rule, answers: ImportAnswers, at now: Moment,
            progress: @escaping (Double) -> Void
        ) throws -> ImportContents {
            try result(file)
        }
    }

    static let file = ImportFile(URL(filePath: "/export"))

    let storage: Storage
    let transfer: TransferManager
    var now = moment("2026-03-18 09:00")
    private let service = Service()
    private let temporary: TemporaryDataDirectory

    init(_ kind: Kind = .mock, holding records: Records = Records()) throws {
        temporary = try TemporaryDataDirectory()
        storage = kind == .mock ? .mock(MockDatabase()) : try Storage(directory: temporary.directory)
        transfer = TransferManager(store: storage.imports, service: service)
        try storage.add(records)
    }

    var records: Records { get throws { try storage.records } }

    /// The exported records as a set, which is independent of write order.
    var contents: Set<String> {
        get throws {
            let backup = try ExportFile.data(for: records, today: now.day)
            let fields = try JSONSerialization.jsonObject(with: backup) as? [String: Any] ?? [:]
            let values = fields.values.flatMap { $0 as? [Any] ?? [$0] }
            let texts = try values.map { try JSONSerialization.data(withJSONObject: [$0], options: .sortedKeys) }
            return Set(texts.map { String(decoding: $0, as: UTF8.self) })
        }
    }

    func serve(_ result: @escaping @Sendable (ImportFile) throws -> ImportContents) { service.result = result }

    func read(_ format: ImportFormat, _ payload: ImportContents.Payload, answers: ImportAnswers = ImportAnswers()) async
    {
        serve { _ in ImportContents(format, payload) }
        await transfer.read(Self.file, answers: answers, at: now)
    }

    @discardableResult
    func add(_ format: ImportFormat, _ payload: ImportContents.Payload) async throws -> ImportReport {
        await read(format, payload)
        await transfer.confirm(at: now)
        let report: ImportReport? = if case .done(let report) = transfer.state { report } else { nil }
        return try #require(report, "\(transfer.state)")
    }

    func undoLatest() async throws {
        let id = try #require(transfer.pastImports.first?.id)
        #expect(await transfer.undoImport(id: id, at: now) != nil)
    }
}

extension ImportContents.Payload {
    /// Returns Reddit browser usage with one interval for each element of `spans`.
    static func reddit(_ spans: (start: String, minutes: Int)...) -> Self {
        let ranges = spans.map { span in
            let start = moment(span.start).instant.milliseconds
            return start..<(start + span.minutes * 60_000)
        }
        return .use([UsageTrack(app: .app(.reddit), source: .chromium, isEstimated: false, time: TimeSet(ranges))])
    }

    /// Returns a habit with one character of `marks` per Day: `y` done, `n` missed, `-` rest and `?` no data.
    static func habit(from first: String, _ marks: String) -> Self {
        let marksByCode: [Character: Habit.Mark] = ["y": .done, "n": .missed, "-": .rest]
        let days = marks.enumerated().compactMap { offset, mark in marksByCode[mark].map { (day(first) + offset, $0) } }
        return .habits([Habit(name: "No scrolling", marks: Dictionary(uniqueKeysWithValues: days))])
    }
}

func moodEntry(_ date: String, _ clock: String, _ name: String, level: Int? = nil) -> MoodEntry {
    MoodEntry(date: day(date), time: time(clock), name: name, level: level)
}
