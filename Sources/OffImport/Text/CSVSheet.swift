import Foundation
import OffFoundation
import OffTransfer

/// A table as people save it: with any of the usual separators and line ends, and with titles, blank rows
/// and ragged rows.
struct CSVSheet {
    struct Row {
        /// The one-based row number.
        let number: Int
        /// The cells, with surrounding whitespace removed.
        let cells: [String]

        /// The cell in `column`, or an empty string if the row or the table has no such column.
        subscript(column: Int?) -> String { column.flatMap { cells.indices.contains($0) ? cells[$0] : nil } ?? "" }
    }

    private static let separators = Array(",;\t|".utf8)
    private static let titleRowLimit = 100
    private static let typicalColumnCount = 12

    /// The non-blank rows after the header.
    let rows: [Row]
    private let names: [String]

    /// - Parameter isHeader: Tests a row's normalized cells. If no row matches, all rows are data.
    /// - Parameter assumed: The column names to use if no row matches.
    init(_ file: SourceFile, in context: ImportContext, assuming assumed: [String] = [], isHeader: ([String]) -> Bool)
        throws
    {
        let input = try InputFile(file.url)
        try context.textBytes.consume(input.size)
        let bytes = Array(try file.readText())
        func names(of row: Row) -> [String] { row.cells.map(Self.normalizeColumnName) }
        let samples = Self.separators.map { separator in
            var scanner = CSVScanner(bytes, separator: separator, quota: context.cells)
            return (separator: separator, rows: Array(AnyIterator { try? scanner.next() }.prefix(Self.titleRowLimit)))
        }
        let headerMatch = samples.compactMap { sample in
            sample.rows.first { isHeader(names(of: $0)) }.map { (separator: sample.separator, row: $0) }
        }.first
        let split = samples.first { $0.rows.contains { $0.cells.count > 1 } }

        let header = headerMatch.map { names(of: $0.row) } ?? assumed
        let separator = headerMatch?.separator ?? split?.separator ?? Self.separators[0]
        var scanner = CSVScanner(bytes, separator: separator, quota: context.cells)
        var rows: [Row] = []
        while let row = try scanner.next() {
            if row.number.isMultiple(of: 4096) { try Task.checkCancellation() }
            guard row.number > headerMatch?.row.number ?? 0, row.cells.contains(where: { !$0.isEmpty }) else {
                continue
            }
            // Concatenated exports repeat the header row.
            guard row.cells != headerMatch?.row.cells else { continue }
            // A wide row counts as several entries against the quota.
            try context.entries.consume(1 + row.cells.count / Self.typicalColumnCount)
            rows.append(row)
        }
        self.rows = rows
        self.names = header
    }

    /// Splits the first row approximately into lowercase cells, to detect a table without a header.
    static func splitFirstRow(of entry: ArchiveEntry) -> [String] {
        guard entry.kind == .other else { return [] }
        let line = entry.headText.drop(while: \.isWhitespace).prefix(300).prefix { !$0.isNewline }.filter { $0 != "\"" }
        return line.split(omittingEmptySubsequences: false, whereSeparator: ",;\t|".contains).map { String($0).trimmed }
    }

    var hasHeader: Bool { !names.isEmpty }

    /// Returns the index of the column for the first of `candidates`, which must be normalized, that the table has.
    func column(_ candidates: String...) -> Int? { candidates.lazy.compactMap(names.firstIndex).first }

    /// Normalizes a column name, so that "Full Date" and "full_date" both become `fulldate`.
    private static func normalizeColumnName(_ cell: String) -> String {
        cell.prefix(64).lowercased().filter(\.isLetter)
    }
}

/// Splits RFC 4180 text into rows. A quotation mark in an unquoted cell is literal.
private struct CSVScanner {
    private static let quote = UInt8(ascii: "\"")
    private static let cellLimit = 256
    /// Longer cells are truncated. Only notes exceed this, and they are not imported.
    private static let maximumCellBytes = 1000

    private let bytes: [UInt8]
    private let separator: UInt8
    private let quota: Quota
    private var (position, rowNumber) = (0, 0)

    init(_ bytes: [UInt8], separator: UInt8, quota: Quota) {
        self.quota = quota
        self.bytes = bytes
        self.separator = separator
    }

    mutating func next() throws(ImportError) -> CSVSheet.Row? {
        guard position < bytes.count else { return nil }
        rowNumber += 1
        var cells: [String] = []
        var width = 0
        repeat {
            width += 1
            guard width <= ImportLimit.columns else { throw .tooManyParts(kind: "columns", limit: ImportLimit.columns) }
            let cell = try scanCell()
            if cells.count < Self.cellLimit {
                cells.append(
                    cell.isEmpty ? "" : String(decoding: cell.prefix(Self.maximumCellBytes), as: UTF8.self).trimmed)
            }
        } while consumeByte(separator)
        try quota.consume(width)
        _ = (consumeByte(UInt8(ascii: "\r")), consumeByte(UInt8(ascii: "\n")))
        return CSVSheet.Row(number: rowNumber, cells: cells)
    }

    private mutating func scanCell() throws(ImportError) -> [UInt8] {
        var cell: [UInt8] = []
        while consumeByte(UInt8(ascii: " ")) {}
        let isQuoted = consumeByte(Self.quote)
        while isQuoted {
            guard let close = bytes[position...].firstIndex(of: Self.quote) else {
                throw .unclosedQuote(row: rowNumber)
            }
            cell += bytes[position..<close]
            position = close + 1
            guard consumeByte(Self.quote) else { break }
            cell.append(Self.quote)
        }
        let end = bytes[position...].firstIndex { $0 == separator || Self.endsLine($0) } ?? bytes.count
        let trailingBytes = bytes[position..<end]
        position = end
        // An unmatched quotation mark has consumed several lines, up to the opening quotation mark of another cell.
        if isQuoted, trailingBytes.contains(where: { $0 > UInt8(ascii: " ") }), cell.contains(where: Self.endsLine) {
            throw .unclosedQuote(row: rowNumber)
        }
        return cell.prefix(Self.maximumCellBytes) + Array(trailingBytes.prefix(Self.maximumCellBytes))
    }

    private mutating func consumeByte(_ byte: UInt8) -> Bool {
        guard position < bytes.count, bytes[position] == byte else { return false }
        position += 1
        return true
    }

    private static func endsLine(_ byte: UInt8) -> Bool { byte == UInt8(ascii: "\n") || byte == UInt8(ascii: "\r") }
}
