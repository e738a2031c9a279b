import OffCore
import OffTransfer

/// A size above which a file is rejected. Each limit is several times the largest real file of its kind.
struct ImportLimit {
    static let archive = ImportLimit(kind: "an archive", bytes: 100_000_000_000)
    static let unpacked = ImportLimit(kind: "what Off unpacks from an archive", bytes: 2_000_000_000)
    static let database = ImportLimit(kind: "a database", bytes: 2_000_000_000)
    static let json = ImportLimit(kind: "JSON", bytes: JSONObjectLimit.fileBytes)
    static let jsonValue = ImportLimit(kind: "one string or number in JSON", bytes: 16_000_000)
    static let html = ImportLimit(kind: "HTML", bytes: json.bytes)
    static let htmlTag = ImportLimit(kind: "one tag or comment in HTML", bytes: 1_000_000)
    static let text = ImportLimit(kind: "a CSV or text file or a Daylio backup", bytes: 50_000_000)

    static let archiveEntries = 500_000
    static let unpackedEntries = 5000
    static let buckets = 500
    static let programs = 50_000
    static let habits = 1000
    static let moods = 1000
    /// The maximum number of rows in one database table, or in all arrays read from one JSON or HTML file.
    static let rows = 10_000_000
    /// The maximum number of mood or habit entries, which are all held in memory.
    static let entries = 500_000
    static let cells = 12_000_000
    /// The maximum number of columns, which equals the width of a spreadsheet.
    static let columns = 16_384
    static let archiveDepth = 3
    static let jsonDepth = JSONObjectLimit.depth
    /// The maximum HTML nesting depth. Instagram's pages have a depth of about 30.
    static let htmlDepth = 256
    /// The maximum number of distinct dates in one file: 100 years in two formats.
    static let dates = 75_000
    /// Skipped rows beyond this number are counted but not listed.
    static let reportedRows = 10_000

    let kind: String
    let bytes: Int

    func check(_ size: Int) throws(ImportError) {
        guard size <= bytes else { throw .fileTooLarge(kind: kind, byteLimit: bytes) }
    }
}
