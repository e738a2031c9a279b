import Foundation

/// Prompts the user to select a file.
@MainActor
public protocol FileChooser: Sendable {
    /// Returns `nil` if the user cancels. Throws a `LocalizedError` if the file is too large or unreadable.
    ///
    /// Call it directly from a button's action, because browsers require a recent user gesture.
    /// - Parameter extensions: The allowed extensions, such as `["json", "csv"]`. An empty array allows all files.
    func chooseFile(extensions: [String]) async throws -> SelectedFile?
}

/// A private temporary copy of the selected file. The copy is deleted when this object is deallocated.
public final class SelectedFile: Sendable {
    public let url: URL
    /// The original file name. It is untrusted input, so never use it in a path.
    public let name: String

    /// Takes ownership of the file at `url`.
    public init(temporaryCopy url: URL, name: String) {
        self.url = url
        self.name = name
    }

    deinit {
        try? FileManager.default.removeItem(at: url)
    }
}
