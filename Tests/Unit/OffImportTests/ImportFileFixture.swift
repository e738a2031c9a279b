import CArchive
import Foundation
import OffFoundation
import OffRules
import OffStorage
import OffTransfer
import Testing

@testable import OffImport

/// A temporary directory in which a test creates and reads import files.
final class ImportFileFixture {
    let directory = FileManager.default.temporaryDirectory.appending(path: "off-desk-\(UUID())")
    var plan = Rule()
    var answers = ImportAnswers()
    /// The user's time zone.
    var zone = TimeZone.gmt

    init() throws { try FileManager.default.createDirectory(at: directory, withIntermediateDirectories: true) }

    deinit { try? FileManager.default.removeItem(at: directory) }

    func read(_ data: Data) throws -> ImportContents {
        let file = directory.appending(path: "chosen")
        try data.write(to: file)
        return try read(file)
    }

    func read(_ text: String) throws -> ImportContents { try read(Data(text.utf8)) }

    func read(_ file: URL) throws -> ImportContents {
        let now = DayCalendar(zone: zone).moment(at: Date(timeIntervalSince1970: 1_800_000_000))
        return try FileImportService(browsers: nil).read(ImportFile(file), plan: plan, answers: answers, at: now) { _ in
        }
    }

    /// Returns the code of the error thrown when reading `data`, or `nil` on success.
    func errorCode(of data: Data) -> String? {
        do {
            _ = try read(data)
            return nil
        } catch {
            return (error as? any CodedError)?.code ?? "\(error)"
        }
    }

    func database(_ script: String) throws -> Data {
        let file = directory.appending(path: UUID().uuidString)
        try Database(path: file.path).execute(script: "PRAGMA page_size = 512; PRAGMA synchronous = OFF; " + script)
        return try Data(contentsOf: file)
    }

    func zip(_ entries: KeyValuePairs<String, Data>) throws -> Data {
        let file = directory.appending(path: UUID().uuidString)
        let archive = archive_write_new()
        archive_write_set_format_zip(archive)
        archive_write_open_filename(archive, file.path)
        for (path, data) in entries {
            let entry = archive_entry_new()
            archive_entry_set_pathname(entry, path)
            archive_entry_set_mode(entry, 0o100644)
            archive_entry_set_size(entry, la_int64_t(data.count))
            archive_write_header(archive, entry)
            _ = data.withUnsafeBytes { archive_write_data(archive, $0.baseAddress, $0.count) }
            archive_entry_free(entry)
        }
        archive_write_free(archive)
        return try Data(contentsOf: file)
    }
}

extension ImportContents {
    var payload: Payload? { sources.last?.payload }

    /// The usage intervals formatted as "reddit 0+60", in seconds from `ImportExample.start`. Estimates use `~` for
    /// `+`.
    var usageIntervals: [String] {
        tracks.flatMap { track in
            track.time.ranges.map { range in
                "\(track.app) \(range.lowerBound / 1000 - ImportExample.start)\(track.isEstimated ? "~" : "+")\(range.count / 1000)"
            }
        }
    }

    /// The mood entries formatted as "2026-03-02 21:30 4", with the name in place of an unknown level.
    var moodEntries: [String] {
        guard case .moods(let entries) = payload else { return [] }
        return entries.map { "\($0.date) \($0.time?.description ?? "-") \($0.level.map(String.init) ?? $0.name)" }
    }

    /// The habits formatted as "Read: 2 done, 3 missed", where each number is a day of the month.
    var habitMarks: [String] {
        guard case .habits(let habits) = payload else { return [] }
        return habits.map { habit in
            let marks = habit.marks?.sorted { $0.key < $1.key }.map { "\($0.key.dayOfMonth) \($0.value)" }
            return "\(habit.name): \(marks?.joined(separator: ", ") ?? "no target")"
        }
    }
}
