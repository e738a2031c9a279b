/// Parses a list of views in Instagram's HTML export, whose labels are localized and class names are obfuscated.
///
/// Each row is a table, with the time in one of its cells or, in newer exports, in a following footer.
final class InstagramPageParser: HTMLListener {
    private let timestamps: TimestampCollector
    private var tableDepth: Int?
    private var footerDepth: Int?
    private var textRun = TextRun()
    /// The time text of the current row, which is empty until a time is found.
    private var time: [UInt8]?
    private var rowCount = 0

    init(timestamps: TimestampCollector) { self.timestamps = timestamps }

    func open(_ element: HTMLElement, depth: Int) throws {
        endRun()
        guard tableDepth == nil, footerDepth == nil else { return }
        if element.is("table") {
            try endRow()
            (tableDepth, time) = (depth, [])
        } else if element.hasClass("_a6-o") {
            footerDepth = depth
        }
    }

    func read(text: UnsafeBufferPointer<UInt8>) {
        if tableDepth != nil || footerDepth != nil { textRun.append(text) }
    }

    func close(depth: Int) throws {
        endRun()
        if tableDepth == depth { tableDepth = nil }
        if footerDepth == depth {
            footerDepth = nil
            try endRow()
        }
        if depth == 0 { try endRow() }
    }

    private func endRun() {
        guard !textRun.isEmpty else { return }
        if footerDepth != nil || timestamps.parseTimestamp(in: textRun.bytes) != nil { time = textRun.bytes }
        textRun.clear()
    }

    private func endRow() throws {
        guard let time else { return }
        self.time = nil
        rowCount += 1
        try timestamps.add(time, row: rowCount)
    }
}
