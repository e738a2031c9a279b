import Foundation
import OffFoundation

/// A kind of file that a command writes to a path that the person names.
package enum OutputFormat: Sendable {
    case jsonExport, csvExport, databaseBackup, calendar, dnsProfile, extensionArchive

    /// - Throws: `outputExists` if `file` is a regular file, is not empty, and is not Off's earlier output in this format.
    package func requireReplaceable(_ file: URL) throws(StorageError) {
        var status = stat()
        guard stat(file.path, &status) == 0, status.st_mode & S_IFMT == S_IFREG, status.st_size > 0 else { return }
        guard let contents = try? Data(contentsOf: file, options: .alwaysMapped), matches(contents) else {
            throw .outputExists(path: file.path, expectedContent: contentDescription)
        }
    }

    private var contentDescription: String {
        switch self {
        case .jsonExport: "a JSON export"
        case .csvExport: "a CSV export"
        case .databaseBackup: "a backup"
        case .calendar: "a calendar file"
        case .dnsProfile: "a DNS profile"
        case .extensionArchive: "an extension archive"
        }
    }

    private func matches(_ contents: Data) -> Bool {
        func hasPrefix(_ text: String) -> Bool { contents.starts(with: text.utf8) }
        func contains(_ text: String) -> Bool { contents.range(of: Data(text.utf8)) != nil }
        switch self {
        case .jsonExport:
            // The indentation restricts the match to the top level. Off 1.0 wrote a space before the colon.
            return hasPrefix("{\n") && [":", " :"].contains { contains("\n  \"format\"\($0) \"off-backup\"") }
        case .csvExport:
            let headers = [
                "day,state,plan,adherence,", "day,app,minutes,opens,estimated\r", "day,time,app,need,outcome,",
                "day,mood,source\r",
            ]
            return headers.contains { hasPrefix("\u{FEFF}" + $0) }
        case .databaseBackup:
            // Byte 18 is 2 in a live database, which has a write-ahead log. The application id is at byte 68.
            return hasPrefix("SQLite format 3\0") && contents.dropFirst(18).first == 1
                && contents.dropFirst(68).starts(with: "Off!".utf8)
        case .calendar: return hasPrefix("BEGIN:VCALENDAR") && contains("\nPRODID:-//Off//")
        case .dnsProfile: return hasPrefix("<?xml") && contains("<string>app.off.dns</string>")
        case .extensionArchive:
            // Off's archive has no enclosing directory.
            return hasPrefix("PK") && contains("background/guard.js") && !contains("/background/guard.js")
        }
    }
}
