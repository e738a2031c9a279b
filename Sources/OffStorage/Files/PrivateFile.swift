import Foundation
import OffFoundation

/// Writes a file that only its owner can read. `finish` atomically replaces the destination with it.
package final class PrivateFile: Sendable {
    private static let chunkBytes = 1 << 20

    private let destination: URL
    private let workingCopy: WorkingCopy
    private let link: URL?

    /// - Parameter directory: Pass it if `destination` is outside the data directory. A symbolic link is created there,
    ///   so that the next run can remove the temporary file if this process is killed.
    package init(_ destination: URL, trackedIn directory: DataDirectory? = nil) throws {
        self.destination = destination
        workingCopy = try .file(beside: destination)
        link = directory?.url.appending(path: workingCopy.url.lastPathComponent)
        // Errors are ignored, so that a full or read-only data directory does not prevent saving elsewhere.
        if let link { symlink(workingCopy.url.path, link.path) }
    }

    deinit {
        workingCopy.remove()
        if let link { unlink(link.path) }
    }

    package func write(_ data: Data) throws {
        do { try handle.write(contentsOf: data) } catch { throw StorageError(error, path: destination.path) }
    }

    /// Appends the remaining contents of `source` in chunks.
    package func write(contentsOf source: FileHandle) throws {
        while let chunk = try source.read(upToCount: Self.chunkBytes), !chunk.isEmpty { try write(chunk) }
    }

    package func finish() throws {
        do { try handle.synchronize() } catch { throw StorageError(error, path: destination.path) }
        guard rename(workingCopy.url.path, destination.path) == 0 else {
            throw StorageError(errno: errno, path: destination.path)
        }
    }

    private var handle: FileHandle { FileHandle(fileDescriptor: workingCopy.descriptor, closeOnDealloc: false) }
}

extension Data {
    /// Atomically replaces `file` with an owner-only file. On failure, the existing file is unchanged.
    package func writePrivately(to file: URL) throws {
        let output = try PrivateFile(file)
        try output.write(self)
        try output.finish()
    }
}

extension FileHandle {
    /// Streams the remaining contents to `file`, with the guarantees of `Data.writePrivately`.
    package func copyPrivately(to file: URL) throws {
        let output = try PrivateFile(file)
        try output.write(contentsOf: self)
        try output.finish()
    }
}
