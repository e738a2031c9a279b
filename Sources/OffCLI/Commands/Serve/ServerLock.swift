import Foundation
import OffFoundation

/// An exclusive lock on a data directory, which the operating system releases when the process ends.
///
/// The lock file contains the server's address, so that a second `off` process can open the running server.
final class ServerLock {
    enum Claim {
        case granted(ServerLock)
        case running(at: String)
    }

    private let file: FileHandle

    /// Acquires the lock or returns the running server's address. Waits up to 10 seconds for a server that is starting.
    static func claim(directory: URL) async throws -> Claim {
        let url = directory.appending(path: "server.lock")
        let descriptor = open(url.path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw StorageError(errno: errno, path: directory.path) }
        let file = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
        for _ in 0..<500 {
            if flock(descriptor, LOCK_EX | LOCK_NB) == 0 {
                try file.truncate(atOffset: 0)
                return .granted(ServerLock(file: file))
            }
            guard errno == EWOULDBLOCK else {
                throw Failure(code: "cannotLock", message: "Off cannot lock \(url.path): \(Failure.errnoDescription).")
            }
            // The delay lets a server that has just acquired the lock truncate the address left by a killed server.
            usleep(20_000)
            if let address = try? String(contentsOf: url, encoding: .utf8), !address.isEmpty {
                return .running(at: address)
            }
        }
        throw Failure(
            code: "alreadyRunning", message: "Another Off is using \(directory.path) and has not finished starting.")
    }

    /// What the running server has announced, or `nil` if none runs. It works on a full or read-only disk too.
    static func getAnnouncement(in directory: URL) async throws -> String? {
        do {
            guard case .running(let announcement) = try await claim(directory: directory) else { return nil }
            return announcement
        } catch let error as StorageError where error.isWriteFailure {
            guard let file = try? FileHandle(forReadingFrom: directory.appending(path: "server.lock")),
                flock(file.fileDescriptor, LOCK_SH | LOCK_NB) != 0
            else { return nil }
            return try file.readToEnd().map { String(decoding: $0, as: UTF8.self) }
        }
    }

    private init(file: FileHandle) {
        self.file = file
    }

    deinit {
        try? file.truncate(atOffset: 0)
    }

    /// Appends `address` to the lock file. Write errors are ignored, so that data can be viewed and exported on a full
    /// disk.
    func append(_ address: String) {
        try? file.write(contentsOf: Data(address.utf8))
    }

    /// Truncates the lock file without releasing the lock.
    func clearAddress() {
        try? file.truncate(atOffset: 0)
    }
}
