import Foundation
import OffCore

/// The place where devices leave files for each other. Folders are given from Off's own, `SyncPath.root`.
///
/// Off never changes a sync file, and removes only a damaged one that this device wrote.
protocol SyncRemote: Sendable {
    /// A display name without credentials.
    var name: String { get }

    /// Creates the root directory if it is missing.
    func prepare() async throws
    /// Returns the names in a directory, or `nil` if it does not exist.
    func listNames(in directories: [String]) async throws -> [String]?
    /// Creates a directory whose parent exists. It succeeds if the directory already exists.
    func makeDirectory(_ directories: [String]) async throws
    /// - Throws: `notDownloaded` if the file is empty or its contents cannot be fetched.
    func read(_ path: SyncPath) async throws -> Data
    /// Writes the file atomically if the storage supports renaming.
    func add(_ data: Data, at path: SyncPath) async throws
    func remove(_ path: SyncPath) async throws
    /// Those of `paths`, which are newest first, that a run with `mode` reads back to detect damage.
    func selectFilesToVerify(from paths: [SyncPath], mode: SyncMode) -> [SyncPath]
}

extension SyncRemote {
    static var verificationSampleSize: Int { 10 }

    /// Each read is a download, so only a thorough run verifies files: the newest, and a random sample of the others.
    func selectFilesToVerify(from paths: [SyncPath], mode: SyncMode) -> [SyncPath] {
        guard mode == .thorough else { return [] }
        let count = Self.verificationSampleSize
        return Array(paths.prefix(count)) + paths.dropFirst(count).shuffled().prefix(count)
    }
}
