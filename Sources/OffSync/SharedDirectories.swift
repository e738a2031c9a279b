import Foundation

/// The default directories of file-syncing programs.
enum SharedDirectories {
    private static let defaultPaths = [
        "Dropbox", "Sync", "Nextcloud", "ownCloud", "OneDrive", "Library/CloudStorage/Dropbox",
        "Library/Mobile Documents/com~apple~CloudDocs",
    ]

    /// The default paths that exist. None of them is opened.
    static var existingPaths: [String] {
        let home = ProcessInfo.processInfo.environment["HOME"] ?? NSHomeDirectory()
        return defaultPaths.filter { FileManager.default.fileExists(atPath: "\(home)/\($0)") }.map { "~/\($0)" }
    }
}
