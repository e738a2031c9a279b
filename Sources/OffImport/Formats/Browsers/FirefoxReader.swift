import OffCore
import OffStorage

/// Reads Firefox's `places.sqlite`.
struct FirefoxReader: UsageReader {
    /// These types mark the destination of a redirect, so the source visit is the one that is dropped.
    private static let redirectVisitTypes = [5, 6]
    private static let ignoredVisitTypes = [4, 7, 8]

    let format = ImportFormat.firefox

    func shouldExtract(_ entry: ArchiveEntry) -> Bool { entry.kind == .database && entry.name.contains("places") }

    func canRead(_ file: SourceFile) -> Bool { file.hasTables("moz_places", "moz_historyvisits") }

    func read(_ file: SourceFile, into log: UsageLog, in context: ImportContext) throws {
        let history = try file.requireDatabase()
        let apps = try history.mapURLsToApps(in: "moz_places", context: context)
        let type = try history.column("visit_type", of: "moz_historyvisits")
        let origin = try history.column("from_visit", of: "moz_historyvisits")

        var redirectSourceIDs: Set<Int> = []
        try history.scanRows("\(type), \(origin)", from: "moz_historyvisits", progressRange: 0.5...0.6, in: context) {
            row in
            if try Self.redirectVisitTypes.contains(row.value(0)), let id: Int = try row.optional(1) {
                redirectSourceIDs.insert(id)
            }
        }
        try history.scanRows(
            "id, place_id, visit_date, \(type)", from: "moz_historyvisits", progressRange: 0.6...0.9, in: context
        ) { row in
            let id: Int = try row.value(0)
            guard let app = apps[try row.value(1)], !redirectSourceIDs.contains(id),
                try !Self.ignoredVisitTypes.contains(row.value(3))
            else { return }
            // Desktop Firefox stores microseconds, and mobile Firefox stores milliseconds.
            let date: Double? = try row.optional(2)
            guard
                let moment = context.validateTime(seconds: date.map { $0 / ($0 < 1e14 ? 1e3 : 1e6) }, at: "visit \(id)")
            else {
                return
            }
            log.add(moment: moment, in: app)
        }

        guard try history.hasColumn("total_view_time", in: "moz_places_metadata") else { return }
        var rowNumber = 0
        try history.scanRows(
            "place_id, created_at, total_view_time", from: "moz_places_metadata", progressRange: 0.9...1, in: context
        ) { row in
            rowNumber += 1
            let (createdAt, foregroundMilliseconds): (Double, Double) = try (row.value(1), row.value(2))
            guard let app = apps[try row.value(0)],
                let start = context.validateTime(seconds: createdAt / 1000, at: "view time \(rowNumber)"),
                let length = context.validateDuration(
                    seconds: foregroundMilliseconds / 1000, at: "view time \(rowNumber)")
            else { return }
            log.add(pageOpenedAt: start, foregroundDuration: length, in: app)
        }
    }
}
