import Foundation
import OffFoundation

/// An exclusive inter-process lock. The operating system releases it when the process exits or is killed.
package final class FileLock: Sendable {
    private let descriptor: Int32

    /// Opens `file`, creating it if necessary, without acquiring the lock.
    package init(_ file: URL) throws {
        let opened = open(file.path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
        guard opened >= 0 else { throw StorageError(errno: errno, path: file.path) }
        descriptor = opened
    }

    deinit { close(descriptor) }

    /// Blocks the thread until the lock is acquired, and then runs `work`.
    package func withLock<Value>(_ work: () throws -> Value) rethrows -> Value {
        while flock(descriptor, LOCK_EX) != 0 && errno == EINTR {}
        defer { flock(descriptor, LOCK_UN) }
        return try work()
    }

    /// Suspends until the lock is acquired, and then runs `work`.
    package func withAsyncLock<Value>(_ work: () async throws -> Value) async throws -> Value {
        while flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK {
            try await Duration.milliseconds(100).sleepOnThread()
        }
        defer { flock(descriptor, LOCK_UN) }
        return try await work()
    }
}
