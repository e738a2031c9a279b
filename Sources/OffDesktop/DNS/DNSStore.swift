import Foundation
import OffCore
import OffFoundation
import OffStorage
import Synchronization

/// Stores the DNS guard's setup. Exports, backups and sync exclude it, so a restore cannot reinstate a revoked path.
package protocol DNSStore: Sendable {
    func loadSetup() throws -> DNSSetup
    /// Applies `change` atomically, excluding other writers.
    func change(_ change: (inout DNSSetup) throws -> Void) throws
    /// Deletes the setup, even if it is unreadable.
    func remove() throws
    /// Returns a value that changes after any write. It is cheap enough to call on every lookup.
    func readVersion() -> Int
}

extension Storage {
    package var dns: any DNSStore {
        if let directory { FileDNSStore(directory: directory) } else { MockDNSStore() }
    }
}

/// Stores the setup in `dns.json` in the data directory. The first write creates the file.
package struct FileDNSStore: DNSStore {
    private let file: URL
    private let path: String

    package init(directory: DataDirectory) {
        file = directory.url.appending(path: "dns.json")
        path = file.path
    }

    package func loadSetup() throws -> DNSSetup {
        guard access(path, F_OK) == 0 else { return DNSSetup() }
        guard let setup = try? JSONDecoder.off().decode(DNSSetup.self, from: Data(contentsOf: file)) else {
            throw DNSError.dnsDamaged(path: path)
        }
        return setup
    }

    package func change(_ change: (inout DNSSetup) throws -> Void) throws {
        try makeLock().withLock {
            let before = try loadSetup()
            var after = before
            try change(&after)
            if after != before { try JSONEncoder.off(pretty: true).encode(after).writePrivately(to: file) }
        }
    }

    package func remove() throws {
        try makeLock().withLock {
            guard unlink(path) == 0 || errno == ENOENT else { throw StorageError(errno: errno, path: path) }
        }
    }

    /// Removes every site name. A file that cannot be decoded is deleted, because it can contain some.
    package func eraseSites() throws {
        guard access(path, F_OK) == 0 else { return }
        do { try change { $0.eraseSites() } } catch DNSError.dnsDamaged { try remove() }
    }

    /// Hashes the file contents, because two writes can have the same modification time, size and inode.
    package func readVersion() -> Int {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { return 0 }
        let contents = try? FileHandle(fileDescriptor: descriptor, closeOnDealloc: true).readToEnd()
        var hasher = Hasher()
        contents?.withUnsafeBytes { hasher.combine(bytes: $0) }
        return hasher.finalize()
    }

    private func makeLock() throws -> FileLock {
        try FileLock(file.deletingPathExtension().appendingPathExtension("lock"))
    }
}

package final class MockDNSStore: DNSStore {
    private let state = Mutex((setup: DNSSetup(), version: 0))

    package init() {}

    package func loadSetup() -> DNSSetup { state.withLock { $0.setup } }
    package func remove() { state.withLock { $0 = (DNSSetup(), $0.version + 1) } }
    package func readVersion() -> Int { state.withLock { $0.version } }

    package func change(_ change: (inout DNSSetup) throws -> Void) throws {
        try state.withLock { state in
            var setup = state.setup
            try change(&setup)
            state = (setup, state.version + 1)
        }
    }
}
