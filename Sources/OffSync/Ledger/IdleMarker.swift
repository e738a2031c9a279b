import Foundation
import OffFoundation
import OffStorage

/// Stores the time of the last successful run if it transferred nothing and therefore did not write to the database.
struct IdleMarker {
    private let file: URL

    init(in directory: DataDirectory) { file = directory.url.appending(path: "sync.idle") }

    var instant: Date? {
        (try? String(contentsOf: file, encoding: .utf8)).flatMap { Int($0) }.map(Date.init(milliseconds:))
    }

    /// The file only affects the status display, so it is not flushed and errors are ignored.
    func set(to now: Date) {
        _ = FileManager.default.createFile(
            atPath: file.path, contents: Data("\(now.milliseconds)".utf8), attributes: [.posixPermissions: 0o600])
    }

    func clear() { try? FileManager.default.removeItem(at: file) }
}
