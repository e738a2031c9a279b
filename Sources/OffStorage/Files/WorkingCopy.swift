import Foundation
import OffFoundation
import Synchronization

/// A temporary, owner-only file or directory for personal data.
///
/// It is deleted on deinitialization, or by `removeAll` at shutdown. It is locked while in use, so
/// `removeStaleWorkingCopies` can identify the copies of a killed process, whose locks the system has released.
package final class WorkingCopy: Sendable {
    private static let directoryPrefix = "off-working-"
    private static let fileSuffix = ".partial"
    private static let pathsInUse = Mutex<Set<String>>([])

    package let url: URL
    /// The file descriptor. For a regular file, it is open for writing.
    package let descriptor: Int32

    /// Creates an empty directory in `parent`.
    package static func directory(in parent: URL) throws(StorageError) -> WorkingCopy {
        try WorkingCopy(parent.appending(path: directoryPrefix + UUID().uuidString), for: parent) { path in
            guard mkdir(path, 0o700) == 0 else { return -1 }
            return open(path, O_RDONLY | O_CLOEXEC)
        }
    }

    /// Creates an empty file in the directory of `file`, so that it can replace `file` atomically.
    package static func file(beside file: URL) throws(StorageError) -> WorkingCopy {
        let name = "off.\(UUID().uuidString)\(fileSuffix)"
        return try WorkingCopy(file.deletingLastPathComponent().appending(path: name), for: file) { path in
            open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        }
    }

    private init(_ url: URL, for reportedURL: URL, create: (String) -> Int32) throws(StorageError) {
        let (opened, code): (Int32, Int32) = Self.pathsInUse.withLock { paths in
            // Retries, because another process can delete the path as stale before it is locked.
            for _ in 0..<10 {
                let descriptor = create(url.path)
                guard descriptor >= 0 else { if errno == ENOENT { continue } else { break } }
                flock(descriptor, LOCK_EX)
                if access(url.path, F_OK) == 0 {
                    paths.insert(url.path)
                    return (descriptor, 0)
                }
                close(descriptor)
            }
            return (-1, errno)
        }
        guard opened >= 0 else { throw StorageError(errno: code, path: reportedURL.path) }
        (self.url, descriptor) = (url, opened)
    }

    deinit {
        remove()
        close(descriptor)
    }

    package func remove() {
        try? FileManager.default.removeItem(at: url)
        Self.pathsInUse.withLock { _ = $0.remove(url.path) }
    }

    /// Removes all working copies of this process at shutdown. Creating one blocks until `completion` returns.
    package static func removeAll(then completion: () -> Void = {}) {
        pathsInUse.withLock { paths in
            for path in paths {
                // Renames first, so that a running task never sees a partially deleted directory.
                let renamedPath = "\(path).\(UUID().uuidString)\(fileSuffix)"
                try? FileManager.default.removeItem(atPath: rename(path, renamedPath) == 0 ? renamedPath : path)
            }
            completion()
        }
    }

    /// Removes the unlocked working copies in `directory` that this user owns. A symbolic link to a working copy of the
    /// same name is removed with its target.
    package static func removeStaleWorkingCopies(_ directory: URL) {
        for name in (try? FileManager.default.contentsOfDirectory(atPath: directory.path)) ?? []
        where isWorkingCopyName(name) {
            let entry = directory.appending(path: name).path
            var fileStatus = stat()
            guard lstat(entry, &fileStatus) == 0, fileStatus.st_uid == geteuid() else { continue }
            let link = try? FileManager.default.destinationOfSymbolicLink(atPath: entry)
            let path = link.flatMap { $0.hasSuffix("/" + name) ? $0 : nil } ?? entry
            let descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
            defer { if descriptor >= 0 { close(descriptor) } }
            guard descriptor >= 0 ? flock(descriptor, LOCK_EX | LOCK_NB) == 0 : errno == ENOENT else { continue }
            for stalePath in Set([path, entry]) { try? FileManager.default.removeItem(atPath: stalePath) }
        }
    }

    /// Matches exact name patterns, including those of Off 1.0, so that no user file is deleted.
    private static func isWorkingCopyName(_ name: String) -> Bool {
        func isID(_ text: Substring) -> Bool { UUID(uuidString: String(text)) != nil }
        if name.hasPrefix("off-upload-") { return name.count == "off-upload-XXXXXX".count }
        let parts = name.split(separator: ".").suffix(2)
        if ["partial", "partial-journal"].contains(parts.last) { return parts.first.map(isID) == true }
        return [directoryPrefix, "off-import-"].contains { name.hasPrefix($0) && isID(name.dropFirst($0.count)) }
    }
}
