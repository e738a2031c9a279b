import Foundation
import OffFoundation
import OffStorage
import OffTransfer

/// A private temporary directory for the files of one import. It is created on first use.
final class ImportTemporaryDirectory {
    private var directory: WorkingCopy?
    private var fileCount = 0

    /// Returns the URL for a new file. File names are numbers, which prevents path traversal by archive entries.
    func makeFileURL() throws -> URL {
        let directory = try directory ?? Self.makeDirectory()
        self.directory = directory
        fileCount += 1
        return directory.url.appending(path: "\(fileCount)")
    }

    /// Writes the results of `chunks` to `file` until one is empty.
    func write(to file: URL, limit: ImportLimit, chunks: () throws -> Data) throws {
        let descriptor = open(file.path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw StorageError(errno: errno, path: file.path) }
        let handle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
        var size = 0
        while case let chunk = try chunks(), !chunk.isEmpty {
            try Task.checkCancellation()
            size += chunk.count
            try limit.check(size)
            do { try handle.write(contentsOf: chunk) } catch { throw StorageError.diskFull(path: file.path) }
        }
    }

    func writeFile(holding data: Data) throws -> URL {
        let file = try makeFileURL()
        var remainingData = data
        try write(to: file, limit: .unpacked) {
            defer { remainingData = Data() }
            return remainingData
        }
        return file
    }

    func remove() { directory = nil }

    private static func makeDirectory() throws(ImportError) -> WorkingCopy {
        let parent = FileManager.default.temporaryDirectory
        do {
            return try .directory(in: parent)
        } catch {
            throw .unreadableFile(
                path: "The temporary folder \(parent.path)", reason: "it is missing, full or read-only")
        }
    }
}
