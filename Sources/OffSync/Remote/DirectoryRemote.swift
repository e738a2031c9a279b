import Foundation
import OffCore
import OffFoundation
import OffStorage

/// A local directory that another program, such as Syncthing or Dropbox, replicates between machines.
struct DirectoryRemote: SyncRemote {
    let directory: URL

    var name: String { directory.path }

    func prepare() throws {
        // Parents are not created, because a missing parent usually means a mistyped path or an unmounted disk.
        try createIfMissing(directory)
        try createIfMissing(makeURL([]))
    }

    func listNames(in directories: [String]) throws -> [String]? {
        let path = makeURL(directories).path
        var isDirectory: ObjCBool = false
        guard FileManager.default.fileExists(atPath: path, isDirectory: &isDirectory), isDirectory.boolValue else {
            return nil
        }
        let names = try mapErrors { try FileManager.default.contentsOfDirectory(atPath: path) }
        #if canImport(Darwin)
            for file in names.filter({ $0.hasSuffix(".icloud") }).compactMap(SyncPath.resolveFileName(forPlaceholder:))
            {
                try? FileManager.default.startDownloadingUbiquitousItem(at: makeURL(directories + [file]))
            }
        #endif
        return names
    }

    func makeDirectory(_ directories: [String]) throws { try createIfMissing(makeURL(directories)) }

    func read(_ path: SyncPath) throws -> Data {
        let file = makeURL(path.directories + [path.file])
        var fileStatus = stat()
        guard stat(file.path, &fileStatus) == 0, fileStatus.st_mode & S_IFMT == S_IFREG else {
            throw SyncError.damagedSyncFile(file: path.description, reason: "it is not a file")
        }
        guard Int(fileStatus.st_size) <= SyncCipher.byteLimit else { throw SyncError.tooLarge(path) }
        // Reading an online-only file triggers its download.
        let data = fileStatus.isDataless ? try? Data(contentsOf: file) : try mapErrors { try Data(contentsOf: file) }
        guard let data, !data.isEmpty else { throw SyncError.notDownloaded(file: path.description) }
        return data
    }

    func add(_ data: Data, at path: SyncPath) throws {
        try mapErrors { try data.writePrivately(to: makeURL(path.directories + [path.file])) }
    }

    func remove(_ path: SyncPath) throws {
        let file = makeURL(path.directories + [path.file])
        guard unlink(file.path) != 0, case let code = errno, code != ENOENT else { return }
        try mapErrors { throw StorageError(errno: code, path: file.path) }
    }

    /// Local reads are cheap. A file that is online only is skipped, because reading it would download it.
    func selectFilesToVerify(from paths: [SyncPath], mode: SyncMode) -> [SyncPath] {
        paths.prefix(mode == .thorough ? paths.count : Self.verificationSampleSize).filter { path in
            var status = stat()
            return stat(makeURL(path.directories + [path.file]).path, &status) == 0 && !status.isDataless
        }
    }

    func makeURL(_ pathComponents: [String]) -> URL {
        directory.appending(path: ([SyncPath.root] + pathComponents).joined(separator: "/"))
    }

    private func createIfMissing(_ url: URL) throws {
        guard mkdir(url.path, 0o700) != 0, errno != EEXIST else { return }
        let code = errno
        guard code != ENOENT else { throw SyncError.locationMissing(location: url.deletingLastPathComponent().path) }
        try mapErrors { throw StorageError(errno: code, path: url.path) }
    }

    /// Maps `StorageError` to `SyncError`, because its message would refer to the data directory.
    private func mapErrors<Value>(_ work: () throws -> Value) throws -> Value {
        do {
            return try work()
        } catch {
            switch StorageError(error, path: name) {
            case .diskFull: throw SyncError.locationFull(location: name)
            case .readOnly: throw SyncError.locationFailed(location: name, reason: "it is read-only")
            case .storageFailed(let detail): throw SyncError.locationFailed(location: name, reason: detail)
            default: throw error
            }
        }
    }
}

extension URL {
    /// The parent if this URL is an existing sync root, which a user may select on a second device, and otherwise this
    /// URL.
    var parentOfSyncRoot: URL {
        guard lastPathComponent == SyncPath.root,
            (try? FileManager.default.contentsOfDirectory(atPath: path))?.contains(where: SyncPath.isDevice) == true
        else { return self }
        return deletingLastPathComponent()
    }
}

extension stat {
    fileprivate var isDataless: Bool {
        #if canImport(Darwin)
            st_flags & UInt32(SF_DATALESS) != 0
        #else
            false
        #endif
    }
}
