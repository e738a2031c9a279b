import Foundation
import OffCore
import OffFoundation
import OffRules
import OffTransfer

/// Reads the watch history in Google Takeout's HTML or JSON. File names and titles are localized, so rows are
/// classified by URL.
struct YouTubeReader: UsageReader {
    private static let videoPaths = ["/watch", "/shorts/", "/live/", "youtu.be/"]

    let format = ImportFormat.youtube
    let emptyReason =
        "this Takeout has no YouTube videos watched. History may be off, or be in another of the export's ZIP files"
    let identifyingPaths = ["takeout/"]

    func shouldExtract(_ entry: ArchiveEntry) -> Bool {
        guard entry.kind == .html else {
            return entry.kind == .json && entry.headContains("\"header\"", "\"time\"", "youtube")
        }
        // Pages of other Google products have the same structure and may be very large.
        let path = entry.path.lowercased()
        return path.contains("youtube") || entry.name.contains("watch-history")
            || (!path.contains("takeout/") && (entry.headContains("mdl-") || entry.headContains("material-design")))
    }

    func canRead(_ file: SourceFile) -> Bool {
        (file.hasRows(with: "header", "title", "time") && file.entry.headContains("youtube"))
            || file.isPage(with: "outer-cell", "YouTube") || file.isPage(with: "outer-cell", "youtube.com")
    }

    func read(_ file: SourceFile, into log: UsageLog, in context: ImportContext) throws {
        let isPage = file.entry.kind == .html
        let timestamps = TimestampCollector(in: context, impliedZone: isPage ? nil : .gmt)
        let otherRowCount =
            try isPage
            ? readPage(file, timestamps: timestamps, in: context)
            : readList(file, timestamps: timestamps, into: log, in: context)
        try timestamps.finish(into: log, as: .app(.youtube))
        guard otherRowCount > 0 else { return }
        let fileSuffix = context.files.count > 1 ? " of \(file.path)" : ""
        context.addNote(
            "Adverts, music, posts and searches do not count as watching: \(otherRowCount.counting("row"))\(fileSuffix)."
        )
    }

    /// Returns the number of rows that are not watched videos, as `readList` does.
    private func readPage(_ file: SourceFile, timestamps: TimestampCollector, in context: ImportContext) throws -> Int {
        let page = TakeoutPageParser(timestamps: timestamps)
        try HTMLParser.read(file, to: page, in: context)
        return page.otherCount
    }

    private func readList(
        _ file: SourceFile, timestamps: TimestampCollector, into log: UsageLog, in context: ImportContext
    ) throws -> Int {
        var otherRowCount = 0
        try JSONCursor.read(file.url, progress: context.advance) { json in
            try json.forEachElement { index in
                var (header, address, time, isAdvert): (String?, String?, String?, Bool) = (nil, nil, nil, false)
                try json.forEachField { key in
                    switch key.lowercased() {
                    case "header": header = try json.readText()
                    case "titleurl": address = try json.readText()
                    case "time": time = try json.readText()
                    case "details": try json.forEachElement { _ in isAdvert = true }
                    default: break
                    }
                }
                guard let header else { return context.skipRow("row \(index + 1)", because: "it has no header") }
                // A deleted video has no URL.
                guard header == "YouTube" || header.matchKey.filter(\.isLetter) == "youtube", !isAdvert,
                    address.map(Self.isVideo) ?? true
                else {
                    otherRowCount += 1
                    return
                }
                if let moment = try timestamps.resolveInstant(exported: time, row: index + 1, at: "row \(index + 1)") {
                    log.add(moment: moment, in: .app(.youtube))
                }
            }
        }
        return otherRowCount
    }

    static func isVideo(_ address: String) -> Bool {
        if address.utf8.starts(with: "https://www.youtube.com/watch?".utf8) { return true }
        let page = address.prefix { $0 != "?" }.lowercased()
        return page.isEmpty || (!page.contains("//music.") && videoPaths.contains { page.contains($0) })
    }
}
