import Foundation

/// Prompts the user to select a directory, on a sandboxed host.
@MainActor
public protocol DirectoryChooser: Sendable {
    /// Returns `nil` if the user cancels. `bookmark` restores access to the directory after a restart.
    func chooseDirectory() async throws -> (url: URL, bookmark: Data)?
}
