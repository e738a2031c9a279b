import Foundation
import OffCore
import OffFoundation
import OffStorage
import Synchronization

/// Stores the certificate authority and the phone setup. Backups, exports and sync exclude both.
package protocol NetworkStore: Sendable {
    /// Returns the stored authority, or stores and returns the result of `make` if there is none.
    func loadAuthority(orMake make: () throws -> CertificateAuthority) throws -> CertificateAuthority
    func loadSetup() throws -> PhoneSetup?
    func save(_ setup: PhoneSetup) throws
}

extension Storage {
    package var network: any NetworkStore { directory.map(FileNetworkStore.init) ?? MockNetworkStore() }
}

/// Stores owner-only files in the `network` subdirectory. No lock is needed, because only the single server writes
/// them.
package struct FileNetworkStore: NetworkStore {
    private static let (authorityFile, setupFile) = ("authority.json", "setup.json")

    private let directory: DataDirectory

    package init(directory: DataDirectory) { self.directory = directory }

    package func loadAuthority(orMake make: () throws -> CertificateAuthority) throws -> CertificateAuthority {
        guard let data = try readFile(Self.authorityFile) else {
            let authority = try make()
            try writeFile(authority, to: Self.authorityFile)
            return authority
        }
        guard let authority = try? JSONDecoder().decode(CertificateAuthority.self, from: data) else {
            throw PhoneAccessError.authorityDamaged
        }
        return authority
    }

    /// Returns `nil` for a corrupt file, which leaves network access disabled.
    package func loadSetup() throws -> PhoneSetup? {
        try readFile(Self.setupFile).flatMap { try? JSONDecoder().decode(PhoneSetup.self, from: $0) }
    }

    package func save(_ setup: PhoneSetup) throws { try writeFile(setup, to: Self.setupFile) }

    private func readFile(_ name: String) throws -> Data? {
        let file = location(of: name)
        return FileManager.default.fileExists(atPath: file.path) ? try Data(contentsOf: file) : nil
    }

    private func writeFile(_ value: some Encodable, to name: String) throws {
        _ = try directory.createSubdirectory("network")
        try JSONEncoder.off().encode(value).writePrivately(to: location(of: name))
    }

    private func location(of name: String) -> URL { directory.url.appending(path: "network/\(name)") }
}

package final class MockNetworkStore: NetworkStore {
    private let state = Mutex<(authority: CertificateAuthority?, setup: PhoneSetup?)>((nil, nil))

    package init() {}

    package func loadAuthority(orMake make: () throws -> CertificateAuthority) throws -> CertificateAuthority {
        let authority = try state.withLock { $0.authority } ?? make()
        state.withLock { $0.authority = authority }
        return authority
    }

    package func loadSetup() -> PhoneSetup? { state.withLock { $0.setup } }
    package func save(_ setup: PhoneSetup) { state.withLock { $0.setup = setup } }
}
