/// The module matrix of a QR code, without the quiet zone.
package struct QRCode: Equatable, Sendable {
    /// The width in modules of the quiet zone that scanners require on every side.
    package static let margin = 4

    /// The rows from top to bottom, where `true` is a dark module.
    package let rows: [[Bool]]

    package init(rows: [[Bool]]) { self.rows = rows }

    /// The runs of consecutive dark modules in each row, which render as fewer shapes than single modules.
    package var darkRuns: [(row: Int, columns: Range<Int>)] {
        rows.enumerated().flatMap { row, modules in
            modules.split(separator: false).map { (row, $0.indices) }
        }
    }

    /// The code as block characters for a terminal with dark text on a light background, two rows per line.
    package var blockLines: [String] {
        func isDark(_ row: Int, _ column: Int) -> Bool {
            rows.indices.contains(row) && rows.indices.contains(column) && rows[row][column]
        }
        let span = -Self.margin..<rows.count + Self.margin
        return stride(from: span.lowerBound, to: span.upperBound, by: 2).map { row in
            span.map { column -> String in
                switch (isDark(row, column), isDark(row + 1, column)) {
                case (true, true): "█"
                case (true, false): "▀"
                case (false, true): "▄"
                case (false, false): " "
                }
            }.joined()
        }
    }
}

package protocol QREncoder: Sendable {
    /// Returns `nil` if `text` exceeds the capacity of a QR code.
    func encode(_ text: String) -> QRCode?
}

/// Returns a placeholder pattern that encodes no data, for previews and tests.
package struct MockQREncoder: QREncoder {
    package init() {}

    package func encode(_ text: String) -> QRCode? {
        QRCode(rows: (0..<29).map { row in (0..<29).map { column in (row * column + text.count) % 5 < 2 } })
    }
}
