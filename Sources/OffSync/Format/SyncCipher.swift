import Foundation
import OffCore
import OffFoundation
import Synchronization

/// Encrypts and decrypts sync files, whose layout is signature, salt, nonce, ciphertext and checksum.
///
/// Each file can be decrypted with only the passphrase, so there is no shared key file to race on. The checksum
/// provides no security: it only distinguishes a truncated file from a wrong passphrase.
final class SyncCipher: Sendable {
    struct Cost: Sendable {
        /// These parameters are part of the file format.
        static let standard = Cost(passes: 3, bytes: 64 * 1_048_576)

        let passes: UInt64
        let bytes: Int
    }

    static let byteLimit = 8 * 1_048_576
    private static let signature = Data("OFFSYNC1".utf8)
    static let saltBytes = 16
    private static let nonceBytes = 24
    private static let digestBytes = 16
    private static let headerBytes = signature.count + saltBytes + nonceBytes

    let passphrase: String
    private let cost: Cost
    private let crypto: any SyncCryptography
    /// The derived keys, cached by salt because key derivation is deliberately slow.
    private let keys = Mutex<[Data: [UInt8]]>([:])

    init(passphrase: String, cost: Cost, crypto: any SyncCryptography) {
        self.passphrase = passphrase
        self.cost = cost
        self.crypto = crypto
    }

    func seal(_ message: Data, salt: Data) throws -> Data {
        let nonce = Data.random(count: Self.nonceBytes)
        let header = Self.signature + salt + nonce
        let body = header + crypto.seal(message, header: header, nonce: nonce, key: try getKey(for: salt))
        guard body.count + Self.digestBytes <= Self.byteLimit else {
            throw StorageError.storageFailed(detail: "one record is too large for a sync file")
        }
        return body + crypto.digest(of: body, bytes: Self.digestBytes)
    }

    func hasValidChecksum(_ data: Data) -> Bool {
        let body = data.dropLast(Self.digestBytes)
        return body.count > Self.headerBytes
            && crypto.digest(of: body, bytes: Self.digestBytes) == data.suffix(Self.digestBytes)
    }

    func open(_ data: Data, named file: String) throws -> Data {
        let body = data.dropLast(Self.digestBytes)
        guard hasValidChecksum(data) else {
            throw SyncError.damagedSyncFile(file: file, reason: "it is half-written or has been altered")
        }
        guard body.starts(with: Self.signature) else { throw SyncError.newerSyncFile(file: file) }
        let header = body.prefix(Self.headerBytes)
        let key = try getKey(for: Data(header.dropFirst(Self.signature.count).prefix(Self.saltBytes)))
        let sealed = body.dropFirst(Self.headerBytes)
        guard let message = crypto.open(sealed, header: header, nonce: header.suffix(Self.nonceBytes), key: key)
        else { throw SyncError.wrongPassphrase(file: file) }
        return message
    }

    private func getKey(for salt: Data) throws -> [UInt8] {
        if let cachedKey = keys.withLock({ $0[salt] }) { return cachedKey }
        // NFC normalization makes composed and decomposed accents derive the same key.
        let text = passphrase.precomposedStringWithCanonicalMapping
        let key = try crypto.key(from: text, salt: salt, passes: cost.passes, memory: cost.bytes)
        keys.withLock { $0[salt] = key }
        return key
    }
}

extension SyncError {
    static func tooLarge(_ path: SyncPath) -> SyncError {
        .damagedSyncFile(file: path.description, reason: "it is larger than \(SyncCipher.byteLimit / 1_048_576) MB")
    }
}
