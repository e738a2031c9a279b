import Foundation
import OffCore
import OffFoundation
import OffTransfer

/// Reads a `.daylio` backup, which is a ZIP of Base64-encoded JSON. It includes the level of every mood.
struct DaylioBackupReader: FormatReader {
    private static let entryFields = ["year", "month", "day", "hour", "minute", "mood"]

    let format = ImportFormat.daylio
    let emptyReason = "this Daylio backup has no entries"

    func shouldExtract(_ entry: ArchiveEntry) -> Bool { entry.name.hasSuffix(".daylio") && Self.isEncoded(entry) }

    func canRead(_ file: SourceFile) -> Bool { file.hasKey("dayentries") || Self.isEncoded(file.entry) }

    /// Returns whether `entry` starts with the Base64 encoding of a JSON object or of a byte order mark.
    private static func isEncoded(_ entry: ArchiveEntry) -> Bool {
        entry.headText.prefix(200).contains(/^\s*(eyj|eya|ew[o0k]|77u\/)[a-z0-9+\/]{20}/)
    }

    func read(_ files: [SourceFile], in context: ImportContext) throws -> ImportContents.Payload {
        .moods(
            try files.flatMap { file in
                context.beginFile(file)
                return try readEntries(
                    inJSON: file.entry.kind == .json ? file.url : decodeBase64(file, in: context), in: context)
            })
    }

    private func decodeBase64(_ file: SourceFile, in context: ImportContext) throws -> URL {
        let base64 = try file.readText().filter { $0 > UInt8(ascii: " ") }
        guard let json = Data(base64Encoded: base64) else { throw ImportError.damagedFile(detail: "it is not Base64") }
        return try context.temporaryDirectory.writeFile(holding: json)
    }

    private func readEntries(inJSON url: URL, in context: ImportContext) throws -> [MoodEntry] {
        var rows: [[String: Int]]?
        var groups: [Int: Int] = [:]
        try JSONCursor.read(url, progress: context.advance) { json in
            func readNumbers(_ names: [String]) throws -> [String: Int] {
                var numbers: [String: Int] = [:]
                try json.forEachField { if names.contains($0) { numbers[$0] = try json.readInteger() } }
                return numbers
            }
            try json.forEachField { key in
                if key == "dayEntries" {
                    rows = []
                    try json.forEachElement { _ in
                        try context.entries.consume()
                        let row = try readNumbers(Self.entryFields)
                        rows?.append(row)
                    }
                } else if key == "customMoods" {
                    try json.forEachElement { _ in
                        try context.entries.consume()
                        let mood = try readNumbers(["id", "mood_group_id"])
                        if let id = mood["id"] { groups[id] = mood["mood_group_id"] }
                    }
                }
            }
        }
        guard let rows else { throw ImportError.unknownFormat }

        return rows.enumerated().compactMap { index, row in
            // Months are zero-based, and mood group 1 is the best.
            guard let year = row["year"], let month = row["month"], (0..<12).contains(month), let day = row["day"],
                let date = Day(year: year, month: month + 1, day: day), let hour = row["hour"], (0..<24).contains(hour),
                let minute = row["minute"], (0..<60).contains(minute)
            else {
                context.skipRow("entry \(index + 1)", because: "its date or time is missing or impossible")
                return nil
            }
            guard let group = row["mood"].flatMap({ groups[$0] }), MoodEntry.levels.contains(group) else {
                context.skipRow("entry \(index + 1)", because: "its mood is not one of the backup's moods")
                return nil
            }
            return MoodEntry(date: date, time: ClockTime(hour: hour, minute: minute), name: "", level: 6 - group)
        }
    }
}
