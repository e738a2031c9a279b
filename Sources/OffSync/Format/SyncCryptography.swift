import Foundation

/// The three libsodium primitives that sync files use. The protocol keeps this module free of a libsodium dependency.
public protocol SyncCryptography: Sendable {
    /// Returns the BLAKE2b digest of `data`.
    func digest(of data: Data, bytes: Int) -> Data
    /// Derives a 32-byte key with Argon2id.
    func key(from passphrase: String, salt: Data, passes: UInt64, memory: Int) throws -> [UInt8]
    /// Encrypts `message` with XChaCha20-Poly1305. `header` is authenticated but not encrypted.
    func seal(_ message: Data, header: Data, nonce: Data, key: [UInt8]) -> Data
    func open(_ sealed: Data, header: Data, nonce: Data, key: [UInt8]) -> Data?
}

extension Data {
    /// Returns `count` bytes from the system's secure random number generator.
    static func random(count: Int) -> Data { Data((0..<count).map { _ in UInt8.random(in: .min ... .max) }) }

    var hex: String { map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined() }
}
