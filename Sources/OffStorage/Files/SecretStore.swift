import Foundation
import OffFoundation
import Synchronization

/// Stores keys and passphrases outside the database, so that backups, exports and sync never include them.
public protocol SecretStore: Sendable {
    func secret(named name: String) throws -> String?
    /// Stores `secret` under `name`, or removes the entry if `secret` is `nil`.
    func setSecret(_ secret: String?, named name: String) throws
}

/// The operating system's secret store, used instead of `FileSecretStore`.
public protocol Keychain: SecretStore {
    func removeAll() throws
}

/// Stores each secret in an owner-only file in the `secrets` subdirectory of the data directory.
package struct FileSecretStore: SecretStore {
    private let directory: DataDirectory

    package init(directory: DataDirectory) { self.directory = directory }

    package func secret(named name: String) throws -> String? {
        let file = location(of: name)
        guard FileManager.default.fileExists(atPath: file.path) else { return nil }
        let text = try Data(contentsOf: file).decodeText(source: file.path)
        // Strips only the trailing newline that an editor appends.
        return text.last?.isNewline == true ? String(text.dropLast()) : text
    }

    package func setSecret(_ secret: String?, named name: String) throws {
        let file = location(of: name)
        guard let secret else {
            guard unlink(file.path) == 0 || errno == ENOENT else { throw StorageError(errno: errno, path: file.path) }
            return
        }
        _ = try directory.createSubdirectory("secrets")
        try Data((secret + "\n").utf8).writePrivately(to: file)
    }

    private func location(of name: String) -> URL { directory.url.appending(path: "secrets/\(name)") }
}

package final class MockSecretStore: Keychain {
    private let secrets = Mutex<[String: String]>([:])

    package init() {}

    package func secret(named name: String) -> String? { secrets.withLock { $0[name] } }
    package func setSecret(_ secret: String?, named name: String) { secrets.withLock { $0[name] = secret } }
    package func removeAll() { secrets.withLock { $0 = [:] } }
}
