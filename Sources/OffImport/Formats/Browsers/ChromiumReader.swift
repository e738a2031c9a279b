import OffCore
import OffStorage

/// Reads the `History` database of Chromium-based browsers, and Chrome's history in Google Takeout.
struct ChromiumReader: UsageReader {
    private static let secondsFrom1601To1970 = 11_644_473_600.0
    private static let chainEndFlag = 0x2000_0000
    private static let subframeTransitions = [3, 4]

    let format = ImportFormat.chromium

    func shouldExtract(_ entry: ArchiveEntry) -> Bool {
        entry.kind == .json
            ? entry.headContains("\"browser history\"") : entry.kind == .database && entry.name.contains("history")
    }

    func canRead(_ file: SourceFile) -> Bool { file.hasTables("urls", "visits") || file.hasKey("browser history") }

    func read(_ file: SourceFile, into log: UsageLog, in context: ImportContext) throws {
        guard file.entry.kind == .database else {
            return try VisitListReader(key: "browser history").read(file, into: log, in: context)
        }
        let history = try file.requireDatabase()
        let apps = try history.mapURLsToApps(in: "urls", context: context)

        // `visit_duration` is not used, because it includes time in the background.
        var foregroundDurations: [Int: Double] = [:]
        if try history.hasColumn("total_foreground_duration", in: "context_annotations") {
            try history.scanRows(
                "visit_id, total_foreground_duration", from: "context_annotations", progressRange: 0.5...0.7,
                in: context
            ) {
                // A negative duration means that it is unknown.
                if let length: Double = try $0.optional(1), length >= 0 {
                    foregroundDurations[try $0.value(0)] = length
                }
            }
        }

        let transition = try history.column("transition", of: "visits", or: "\(Self.chainEndFlag)")
        try history.scanRows("id, url, visit_time, \(transition)", from: "visits", progressRange: 0.7...1, in: context)
        { row in
            let (id, transition): (Int, Int) = try (row.value(0), row.value(3))
            guard let app = apps[try row.value(1)], transition & Self.chainEndFlag != 0,
                !Self.subframeTransitions.contains(transition & 0xFF)
            else { return }
            let microseconds: Double? = try row.optional(2)
            let seconds = microseconds.map { $0 / 1e6 - Self.secondsFrom1601To1970 }
            guard let start = context.validateTime(seconds: seconds, at: "visit \(id)") else { return }
            guard let foregroundMicroseconds = foregroundDurations[id] else { return log.add(moment: start, in: app) }
            guard let length = context.validateDuration(seconds: foregroundMicroseconds / 1e6, at: "visit \(id)") else {
                return
            }
            log.add(pageOpenedAt: start, foregroundDuration: length, in: app)
        }
    }
}
