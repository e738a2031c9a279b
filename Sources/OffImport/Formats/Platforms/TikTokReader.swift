import Foundation
import OffCore
import OffRules

/// Reads the watch history from TikTok's text or JSON export.
struct TikTokReader: UsageReader {
    /// The key path of the list. TikTok has renamed these keys, and exports use every combination.
    private static let path = [
        ["activity", "your activity"], ["video browsing history", "watch history"], ["videolist"],
    ]

    /// The known localized file names of the watch history in the text export.
    private static let historyFileNames = ["watch history", "browsing history", "kijkgeschiedenis"]
    /// File name fragments of lists that have the same structure but are not views.
    private static let ignoredFileNames = ["like", "favo", "share", "post"]

    let format = ImportFormat.tiktok
    let emptyReason =
        "this TikTok export has no watch history that Off can find. If one is there under a translated name, import "
        + "that file by itself"
    let identifyingPaths = ["tiktok/", "like list.txt"]

    func shouldExtract(_ entry: ArchiveEntry) -> Bool {
        entry.kind == .json
            ? entry.name.contains("user_data") || entry.headContains("\"videolist\"")
            : entry.kind == .other && Self.historyFileNames.contains(where: entry.name.contains)
                && Self.listsVideos(entry)
    }

    func canRead(_ file: SourceFile) -> Bool {
        file.hasKey("activity", "your activity", "likes and favorites", "profile and settings")
            || (file.entry.kind == .other && Self.listsVideos(file.entry))
    }

    private static func listsVideos(_ entry: ArchiveEntry) -> Bool {
        (entry.headContains("tiktok", "/video/") || entry.headContains("tiktokv."))
            && entry.headText.drop(while: \.isWhitespace).prefix(400).contains(/\D[:：]\s*\d{1,4}[-\/.]\d\d?[-\/.]\d/)
    }

    func read(_ file: SourceFile, into log: UsageLog, in context: ImportContext) throws {
        let timestamps = TimestampCollector(in: context, impliedZone: .gmt)
        var count = 0
        try (file.entry.kind == .json ? readJSON : readText)(file, context) { date in
            count += 1
            let dateWithoutZone = date.map { $0.hasSuffix(" UTC") ? String($0.dropLast(4)) : $0 }
            if let moment = try timestamps.resolveInstant(exported: dateWithoutZone, row: count, at: "video \(count)") {
                log.add(moment: moment, in: .app(.tiktok))
            }
        }
        try timestamps.finish(into: log, as: .app(.tiktok))
    }

    private func readJSON(_ file: SourceFile, in context: ImportContext, handleView: (_ date: String?) throws -> Void)
        throws
    {
        try JSONCursor.read(file.url, progress: context.advance) { json in
            func descend(_ path: ArraySlice<[String]>) throws {
                if let keys = path.first {
                    return try json.forEachField { if keys.contains($0.lowercased()) { try descend(path.dropFirst()) } }
                }
                try json.forEachElement { _ in
                    var date: String?
                    try json.forEachField { if $0.lowercased() == "date" { date = try json.readText() } }
                    try handleView(date)
                }
            }
            try descend(Self.path[...])
        }
    }

    /// Each video has several "Label: value" lines. Labels are localized, so the first line with a date determines the
    /// date label.
    private func readText(_ file: SourceFile, in context: ImportContext, handleView: (_ date: String?) throws -> Void)
        throws
    {
        guard !Self.ignoredFileNames.contains(where: file.entry.name.contains) else {
            return context.addNote("\(file.path) lists other videos than those watched, so it does not count.")
        }
        let bytes = Array(try file.readText())
        var (label, start, count): (ArraySlice<UInt8>?, Int, Int) = (nil, 0, 0)
        while start < bytes.count {
            let end = bytes[start...].firstIndex { $0 == UInt8(ascii: "\n") || $0 == UInt8(ascii: "\r") } ?? bytes.count
            let line = bytes[start..<end].drop { $0 <= UInt8(ascii: " ") }
            start = end + 1
            func value(after label: ArraySlice<UInt8>) -> String {
                String(decoding: line.dropFirst(label.count), as: UTF8.self)
            }
            if label == nil, case let words = line.prefix(while: { !(48...57).contains($0) }), !words.isEmpty,
                words.contains(where: { $0 == UInt8(ascii: ":") || $0 >= 0x80 }),
                String(value(after: words).prefix(40)).numbers.count == 6
            {
                label = words
            }
            guard let label, line.starts(with: label) else { continue }
            count += 1
            if count.isMultiple(of: 4096) { try context.advance(to: Double(start) / Double(bytes.count)) }
            try handleView(value(after: label))
        }
    }
}
