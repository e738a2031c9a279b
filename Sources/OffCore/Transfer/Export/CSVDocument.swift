import Foundation

/// An RFC 4180 document for spreadsheets. It starts with a byte order mark, which Excel needs to detect UTF-8.
struct CSVDocument {
    private var text = "\u{FEFF}"

    init(_ header: [String]) { add(header) }

    var data: Data { Data(text.utf8) }

    mutating func add(_ cells: [String?]) {
        text += cells.map { Self.escapeCell($0 ?? "") }.joined(separator: ",") + "\r\n"
    }

    /// Operates on scalars, because a combining mark can hide a quotation mark or `=` within a `Character`.
    private static func escapeCell(_ value: String) -> String {
        var scalars = Array(value.unicodeScalars)
        let first = scalars.first { !$0.properties.isWhitespace }
        // A leading apostrophe prevents formula injection.
        if first.map("=+-@＝＋－＠".unicodeScalars.contains) == true { scalars.insert("'", at: 0) }
        if scalars.contains(where: "\",;\t\r\n".unicodeScalars.contains) {
            scalars = ["\""] + scalars.flatMap { $0 == "\"" ? [$0, $0] : [$0] } + ["\""]
        }
        return String(String.UnicodeScalarView(scalars))
    }
}
