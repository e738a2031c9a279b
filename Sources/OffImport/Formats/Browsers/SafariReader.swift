import Foundation
import OffCore
import OffStorage

/// Reads Safari's `History.db` and its JSON export, which have the time of each visit but no duration.
struct SafariReader: UsageReader {
    let format = ImportFormat.safari

    func shouldExtract(_ entry: ArchiveEntry) -> Bool {
        entry.kind == .json ? Self.isExport(entry) : entry.kind == .database && entry.name.contains("history")
    }

    func canRead(_ file: SourceFile) -> Bool {
        file.hasTables("history_items", "history_visits") || (file.hasKey("history") && Self.isExport(file.entry))
    }

    /// Detects the export by content, because its file name is localized.
    private static func isExport(_ entry: ArchiveEntry) -> Bool {
        entry.headContains("\"history\"", "time_usec") || entry.headContains("\"history\"", "\"safari\"")
    }

    func read(_ file: SourceFile, into log: UsageLog, in context: ImportContext) throws {
        guard file.entry.kind == .database else {
            context.addNote("Safari exports only the latest visit to each page, so your real use is higher.")
            return try VisitListReader(key: "history").read(file, into: log, in: context)
        }
        let history = try file.requireDatabase()
        let apps = try history.mapURLsToApps(in: "history_items", context: context)
        let destination = try history.column("redirect_destination", of: "history_visits")
        let columns = "id, history_item, visit_time, \(destination) IS NULL"
        try history.scanRows(columns, from: "history_visits", progressRange: 0.5...1, in: context) { row in
            let (id, referenceSeconds, isPage): (Int, Double?, Bool) = try (row.value(0), row.optional(2), row.value(3))
            guard isPage, let app = apps[try row.value(1)] else { return }
            let seconds = referenceSeconds.map { $0 + Date.timeIntervalBetween1970AndReferenceDate }
            if let moment = context.validateTime(seconds: seconds, at: "visit \(id)") {
                log.add(moment: moment, in: app)
            }
        }
    }
}
