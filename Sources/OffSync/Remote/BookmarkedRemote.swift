import Foundation
import OffCore

/// Provides access on iOS to a directory that the user selected in another app's storage.
public protocol BookmarkedDirectories: Sendable {
    /// Resolves `bookmark`. The URL is accessible only during `work`.
    func open(_ bookmark: Data, _ work: (URL) throws -> Void) throws
    /// Uses file coordination, so that the provider of `item` can download it before `work` or upload it afterwards.
    func coordinate(_ item: URL, isWriting: Bool, _ work: () -> Void) throws
}

struct BookmarkedRemote: SyncRemote {
    let name: String
    let bookmark: Data
    let directories: any BookmarkedDirectories

    func prepare() throws {
        guard try listNames(in: []) == nil else { return }
        try makeDirectory([])
    }

    func listNames(in directories: [String]) throws -> [String]? {
        try withDirectory(directories, isWriting: false) { try $0.listNames(in: directories) }
    }

    func makeDirectory(_ directories: [String]) throws {
        try withDirectory(directories, isWriting: true) { try $0.makeDirectory(directories) }
    }

    func read(_ path: SyncPath) throws -> Data {
        try withDirectory(path.directories + [path.file], isWriting: false) { try $0.read(path) }
    }

    func add(_ data: Data, at path: SyncPath) throws {
        try withDirectory(path.directories + [path.file], isWriting: true) { try $0.add(data, at: path) }
    }

    func remove(_ path: SyncPath) throws {
        try withDirectory(path.directories + [path.file], isWriting: true) { try $0.remove(path) }
    }

    private func withDirectory<Value>(
        _ pathComponents: [String], isWriting: Bool, _ work: (DirectoryRemote) throws -> Value
    ) throws
        -> Value
    {
        var result: Result<Value, any Error>?
        do {
            try directories.open(bookmark) { selectedURL in
                let remote = DirectoryRemote(directory: selectedURL.parentOfSyncRoot)
                try directories.coordinate(remote.makeURL(pathComponents), isWriting: isWriting) {
                    result = Result { try work(remote) }
                }
            }
        } catch {
            throw SyncError.locationFailed(
                location: name, reason: "iOS would not open it. If this lasts, choose the folder again")
        }
        guard let result else { throw SyncError.locationMissing(location: name) }
        return try result.get()
    }
}
