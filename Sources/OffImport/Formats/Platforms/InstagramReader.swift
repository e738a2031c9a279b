import Foundation
import OffCore
import OffRules

/// Reads the viewed posts, videos and stories from Instagram's HTML export and its old and new JSON exports.
struct InstagramReader: UsageReader {
    private static let viewFileNames = ["posts_viewed", "videos_watched", "stories_viewed"]
    private static let listKeys = ["impressions_history_posts_seen", "impressions_history_videos_watched"]
    /// Instagram formats all times in UTC−8, regardless of season and user location.
    private static let zone = TimeZone(secondsFromGMT: -8 * 3600)

    let format = ImportFormat.instagram
    let emptyReason =
        "this Instagram export has no posts, videos or stories viewed. Ask for one that includes Ads information"
    let identifyingPaths = ["your_instagram_activity/", "ads_and_topics/", "followers_and_following/"]

    func shouldExtract(_ entry: ArchiveEntry) -> Bool {
        ([.json, .html].contains(entry.kind) && Self.hasViewFileName(entry))
            || (entry.kind == .json && Self.listKeys.contains { entry.headContains($0) })
    }

    /// In HTML and the newer JSON, likes and searches have the same structure as views, so the file name is checked.
    func canRead(_ file: SourceFile) -> Bool {
        Self.listKeys.contains { file.hasKey($0) } || (shouldExtract(file.entry) && Self.hasViewFileName(file.entry))
            || (file.hasRows(with: "timestamp", "label_values") && !file.isFromArchive)
    }

    func read(_ file: SourceFile, into log: UsageLog, in context: ImportContext) throws {
        let timestamps = TimestampCollector(in: context, impliedZone: Self.zone)
        if file.entry.kind == .html {
            try HTMLParser.read(file, to: InstagramPageParser(timestamps: timestamps), in: context)
        } else {
            try JSONCursor.read(file.url, progress: context.advance) { json in
                func readList() throws { try readViews(json, timestamps: timestamps, into: log, in: context) }
                guard try !json.isAtList() else { return try readList() }
                try json.forEachField {
                    if Self.listKeys.contains($0.lowercased()) || Self.hasViewFileName(file.entry) { try readList() }
                }
            }
        }
        if !timestamps.isEmpty {
            context.addNote("Instagram writes times as in UTC−8, and Off has moved them to your zone.")
        }
        try timestamps.finish(into: log, as: .app(.instagram))
    }

    private func readViews(
        _ json: JSONCursor, timestamps: TimestampCollector, into log: UsageLog, in context: ImportContext
    ) throws {
        try json.forEachElement { index in
            var (seconds, timeText): (Double?, [UInt8]?) = (nil, nil)
            func readTime(under key: String) throws {
                switch key.lowercased() {
                case "timestamp":
                    if let number = try json.readNumber(), number != 0 {
                        seconds = number > 1e11 ? number / 1000 : number
                    }
                case "value":
                    if let text = try json.readText().map(Self.decodeBytes), timestamps.parseTimestamp(in: text) != nil
                    {
                        timeText = text
                    }
                default:
                    break
                }
            }
            try json.forEachField { key in
                switch key.lowercased() {
                // The labels are localized, and every field except the time has a timestamp of 0.
                case "string_map_data": try json.forEachField { _ in try json.forEachField(readTime) }
                case "string_list_data": try json.forEachElement { _ in try json.forEachField(readTime) }
                default: try readTime(under: key)
                }
            }
            if seconds == nil, let timeText { return try timestamps.add(timeText, row: index + 1) }
            guard let moment = context.validateTime(seconds: seconds, at: "row \(index + 1)") else { return }
            log.add(moment: moment, in: .app(.instagram))
        }
    }

    /// Recovers the UTF-8 bytes of `text`, because Instagram's JSON encodes each byte as a separate character.
    private static func decodeBytes(of text: String) -> [UInt8] {
        let bytes = text.unicodeScalars.prefix(200).map { UInt8(exactly: $0.value) ?? 0xFF }
        return String(validating: bytes, as: UTF8.self) == nil ? Array(text.utf8.prefix(200)) : bytes
    }

    private static func hasViewFileName(_ entry: ArchiveEntry) -> Bool {
        viewFileNames.contains(where: entry.name.contains)
    }
}
