import Foundation
import OffRules
import OffStorage
import OffTransfer

/// A private copy of another app's SQLite database. A running browser locks the original, and keeps its newest rows in
/// a sidecar file.
struct SourceDatabase {
    static let sidecarFiles = ["-wal", "-journal"]
    private static let maximumCopyAttempts = 4

    /// The lowercase table names. Views and virtual tables are excluded, because querying them runs code from the file.
    let tables: Set<String>
    private let database: Database

    init(copying original: URL, to temporaryDirectory: ImportTemporaryDirectory) throws {
        let original = original.resolvingSymlinksInPath()
        var copy = original
        for _ in 0..<Self.maximumCopyAttempts {
            let initialFingerprint = Self.computeFingerprint(of: original)
            copy = try temporaryDirectory.makeFileURL()
            for suffix in [""] + Self.sidecarFiles where suffix.isEmpty || access(original.path + suffix, F_OK) == 0 {
                let input = try InputFile(URL(filePath: original.path + suffix))
                try ImportLimit.database.check(input.size)
                try temporaryDirectory.write(to: URL(filePath: copy.path + suffix), limit: .database) {
                    try input.readChunk()
                }
            }
            // The copy may be inconsistent if the browser wrote during the copy, so it is retried.
            if Self.computeFingerprint(of: original) == initialFingerprint { break }
        }
        let size = try InputFile(copy).size
        database = try Database(path: copy.path)
        try database.execute(script: "PRAGMA cell_size_check = ON; PRAGMA query_only = ON")
        let names: [String] = try database.rows(
            "SELECT lower(name) FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
        ) { try $0.value(0) }
        tables = Set(names)
        // SQLite zero-fills a truncated last page, which would silently drop rows.
        let pageSize: Int = try database.value("PRAGMA page_size") ?? 1
        guard size.isMultiple(of: pageSize) else { throw ImportError.truncated }
    }

    /// Returns `column` if `table` has it, and otherwise `fallback`, because schemas vary between app versions.
    func column(_ column: String, of table: String, or fallback: String = "NULL") throws -> String {
        try hasColumn(column, in: table) ? column : fallback
    }

    func hasColumn(_ column: String, in table: String) throws -> Bool {
        try tables.contains(table)
            && database.value("SELECT count(*) FROM pragma_table_info(?) WHERE lower(name) = ?", table, column) == 1
    }

    /// Calls `body` with each row of `table`, and reports progress within `progressRange`.
    func scanRows(
        _ columns: String, from table: String, progressRange: ClosedRange<Double>, in context: ImportContext,
        body: (Row) throws -> Void
    ) throws {
        let total: Int = try database.value("SELECT count(*) FROM \(table)") ?? 0
        try Quota(ImportLimit.rows, "rows in one table").consume(total)
        var count = 0
        try database.forEachRow("SELECT \(columns) FROM \(table)") { row in
            count += 1
            if count.isMultiple(of: 4096) {
                let fraction = Double(count) / Double(max(total, count))
                try context.advance(
                    to: progressRange.lowerBound + fraction * (progressRange.upperBound - progressRange.lowerBound))
            }
            try body(row)
        }
    }

    /// Returns the app for each row id of `table` whose `url` belongs to one. The URLs are not retained.
    func mapURLsToApps(in table: String, context: ImportContext) throws -> [Int: AppOrSite] {
        var apps: [Int: AppOrSite] = [:]
        try scanRows("id, url", from: table, progressRange: 0...0.5, in: context) { row in
            if let app = try context.urlClassifier.app(at: row.value(1)) { apps[try row.value(0)] = app }
        }
        return apps
    }

    private static func computeFingerprint(of file: URL) -> [String] {
        ([""] + sidecarFiles).map { suffix in
            let attributes = try? FileManager.default.attributesOfItem(atPath: file.path + suffix)
            let modifiedAt = (attributes?[.modificationDate] as? Date)?.timeIntervalSince1970
            return "\(modifiedAt ?? 0) \(attributes?[.size] as? UInt64 ?? 0)"
        }
    }
}
