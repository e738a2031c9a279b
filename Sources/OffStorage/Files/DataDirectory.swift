import Foundation
import OffFoundation

/// The directory that contains all of Off's data. It is readable only by its owner.
package struct DataDirectory: Sendable {
    package let url: URL
    package let keychain: (any Keychain)?

    /// Creates the directory at `url` if it does not exist.
    package init(_ url: URL, keychain: (any Keychain)? = nil) throws {
        self.keychain = keychain
        self.url = url.standardizedFileURL
        try Self.createPrivateDirectory(self.url)
    }

    /// Returns the platform's application data directory. The `dev` build has a separate one.
    package static func standardLocation(
        for build: BuildConfiguration, environment: [String: String] = ProcessInfo.processInfo.environment
    ) -> URL {
        #if os(Linux)
            let home = environment["HOME"].map { URL(filePath: $0) } ?? .homeDirectory
            let selected = environment["XDG_DATA_HOME"].flatMap { $0.hasPrefix("/") ? URL(filePath: $0) : nil }
            return (selected ?? home.appending(path: ".local/share")).appending(path: build == .dev ? "off-dev" : "off")
        #else
            return URL.applicationSupportDirectory.appending(path: build == .dev ? "Off Dev" : "Off")
        #endif
    }

    package var secrets: any SecretStore { keychain ?? FileSecretStore(directory: self) }
    package var databaseFile: URL { url.appending(path: "off.sqlite") }
    package var accessFile: URL { url.appending(path: "access.sqlite") }
    package var configurationFile: URL { url.appending(path: "config.json") }

    /// Returns the subdirectory `name`, creating it if necessary.
    package func createSubdirectory(_ name: String) throws -> URL {
        let directory = url.appending(path: name)
        try Self.createPrivateDirectory(directory)
        return directory
    }

    /// Removes working copies left by a killed process here, in the temporary directory, or at an output path.
    package func removeStaleWorkingCopies() {
        let subdirectories = ["backups", "damaged", "network", "secrets", "uploads"].map { url.appending(path: $0) }
        for directory in [url, FileManager.default.temporaryDirectory] + subdirectories {
            WorkingCopy.removeStaleWorkingCopies(directory)
        }
        // Off 1.0 used this working directory.
        try? FileManager.default.removeItem(at: url.appending(path: "backups/off-workshop"))
    }

    /// Returns whether `file` resolves to a path in this directory, or to the target of a symbolic link in it.
    package func containsFile(_ file: URL) -> Bool {
        let entries = (try? FileManager.default.contentsOfDirectory(atPath: url.path)) ?? []
        let ownedIdentities = Set(
            ([url] + entries.map { url.appending(path: $0) }).compactMap { Self.fileIdentity(of: $0.path) })
        let directory = file.deletingLastPathComponent().resolvingSymlinksInPath()
        let candidateURLs = [directory.appending(path: file.lastPathComponent), file.resolvingSymlinksInPath()]
        return candidateURLs.contains { candidateURL in
            // SQLite's auxiliary files are next to the resolved database file, and may not exist.
            let names = ["", "-wal", "-shm", "-journal"].filter { candidateURL.path.hasSuffix($0) }
                .map { String(candidateURL.path.dropLast($0.count)) }
            let directories = candidateURL.pathComponents.indices.map {
                candidateURL.pathComponents[...$0].joined(separator: "/")
            }
            return (names + directories).compactMap(Self.fileIdentity).contains(where: ownedIdentities.contains)
        }
    }

    /// Returns the device and inode numbers of `path`, or `nil` if `stat` fails.
    private static func fileIdentity(of path: String) -> String? {
        var fileStatus = stat()
        return stat(path, &fileStatus) == 0 ? "\(fileStatus.st_dev) \(fileStatus.st_ino)" : nil
    }

    private static func createPrivateDirectory(_ directory: URL) throws {
        var isDirectory: ObjCBool = false
        if FileManager.default.fileExists(atPath: directory.path, isDirectory: &isDirectory) {
            guard isDirectory.boolValue else {
                throw StorageError.storageFailed(detail: "\(directory.path) is not a folder")
            }
            return
        }
        do {
            try FileManager.default.createDirectory(
                at: directory, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
        } catch {
            throw StorageError(error, path: directory.path)
        }
    }
}
