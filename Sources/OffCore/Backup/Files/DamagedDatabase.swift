import Foundation
import OffFoundation
import OffStorage

/// A database file that SQLite cannot read reliably.
///
/// It is repaired in place, because a running server would continue to write to a renamed file.
package struct DamagedDatabase {
    private let file: URL
    private let handle: FileHandle

    package init(_ file: URL) throws {
        // The descriptor is never closed, because closing it would release this process's SQLite locks on the file.
        let descriptor = open(file.path, O_RDWR | O_CLOEXEC)
        guard descriptor >= 0 else { throw StorageError(errno: errno, path: file.path) }
        self.file = file
        handle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: false)
    }

    /// Copies the raw file and its write-ahead log, which may contain the latest commits.
    func saveCopy(as copy: URL) throws {
        try handle.seek(toOffset: 0)
        try handle.copyPrivately(to: copy)
        guard FileManager.default.fileExists(atPath: file.path + "-wal") else { return }
        let walFile = try FileHandle(forReadingFrom: URL(filePath: file.path + "-wal"))
        try walFile.copyPrivately(to: URL(filePath: copy.path + "-wal"))
    }

    /// - Parameter validDatabase: The replacement, which must be in a writable temporary directory.
    package func overwrite(with validDatabase: Database) throws {
        do {
            try Database(path: file.path).replaceContents(with: validDatabase)
        } catch let error as StorageError where error.isDamage {
            // SQLite cannot write to a file with a corrupt first page. The raw bytes are written first, and then
            // written again through SQLite, which invalidates the old log and notifies other connections.
            let imageFile = URL(filePath: validDatabase.path + ".bytes")
            try validDatabase.copy(to: imageFile)
            // In any journal mode but WAL, a server that has the file open would hold its lock.
            try Database(path: imageFile.path).execute(script: "PRAGMA journal_mode = WAL")
            let source = try FileHandle(forReadingFrom: imageFile)
            try handle.seek(toOffset: 0)
            while let chunk = try source.read(upToCount: 1 << 20), !chunk.isEmpty {
                try handle.write(contentsOf: chunk)
            }
            try handle.truncate(atOffset: handle.offset())
            try handle.synchronize()
            try Database(path: file.path).replaceContents(with: validDatabase)
        }
    }
}
