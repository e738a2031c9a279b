/// Parses YouTube history in Takeout's HTML. The text is localized, so only the markup and URLs are used.
///
/// Each row has a product name, a cell with links whose last line is the time, and a caption with headings.
final class TakeoutPageParser: HTMLListener {
    private enum Cell {
        case product, body, caption
    }

    private struct Row {
        let depth: Int
        var hasBody = false
        var isYouTube = true
        /// `nil` if the row has no link, as for a deleted video.
        var isVideo: Bool?
        var headingCount = 0
        /// An advert's second heading is "Details:". In other rows it is a question followed by a link.
        var isAdvert = false
    }

    private let timestamps: TimestampCollector
    private var row: Row?
    private var cell: (kind: Cell, depth: Int)?
    private var line = TextRun()
    private var lastLine = TextRun()
    private var isInSecondHeading = false
    private var rowCount = 0
    /// The number of rows that are adverts, music, posts or searches.
    private(set) var otherCount = 0

    init(timestamps: TimestampCollector) { self.timestamps = timestamps }

    func open(_ element: HTMLElement, depth: Int) {
        switch cell?.kind {
        case nil:
            openCell(element, depth: depth)
        case .body where element.is("br"):
            endLine()
        case .body where row?.isVideo == nil:
            row?.isVideo = element.link.map(YouTubeReader.isVideo)
        case .caption where element.is("b"):
            row?.headingCount += 1
            isInSecondHeading = row?.headingCount == 2
        case .caption where row?.headingCount == 2 && element.is("a"):
            row?.isAdvert = false
        default:
            break
        }
    }

    func read(text: UnsafeBufferPointer<UInt8>) {
        if cell?.kind == .product || cell?.kind == .body || isInSecondHeading { line.append(text) }
    }

    func close(depth: Int) throws {
        if isInSecondHeading {
            row?.isAdvert = line.bytes.contains(UInt8(ascii: ":")) || line.bytes.suffix(3).elementsEqual("：".utf8)
            isInSecondHeading = false
            line.clear()
        }
        if let cell, cell.depth == depth {
            if cell.kind == .product {
                row?.isYouTube = line.bytes.elementsEqual("YouTube".utf8) || line.text.lowercased() == "youtube"
            } else if cell.kind == .body {
                endLine()
            }
            line.clear()
            self.cell = nil
        }
        guard let row, row.depth == depth else { return }
        self.row = nil
        rowCount += 1
        if row.isYouTube, row.isVideo ?? true, !row.isAdvert {
            try timestamps.add(lastLine.bytes, row: rowCount)
        } else {
            otherCount += 1
        }
        lastLine.clear()
    }

    private func openCell(_ element: HTMLElement, depth: Int) {
        if row == nil {
            if element.hasClass("outer-cell") { row = Row(depth: depth) }
        } else if element.hasClass("content-cell") {
            if row?.hasBody == false {
                cell = (.body, depth)
                row?.hasBody = true
            } else if element.hasClass("caption") {
                cell = (.caption, depth)
            }
        } else if element.hasClass("header-cell") || element.hasClass("--title") {
            cell = (.product, depth)
        }
    }

    private func endLine() {
        if !line.isEmpty { swap(&line, &lastLine) }
        line.clear()
    }
}
