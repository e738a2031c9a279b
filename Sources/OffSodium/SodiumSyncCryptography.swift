import Foundation
import OffSync

// The iPhone app compiles this file too, against its own build of libsodium.
#if SWIFT_PACKAGE
    import CSodium
#else
    import Clibsodium
#endif

public struct SodiumSyncCryptography: SyncCryptography {
    private static let keyBytes = 32
    private static let tagBytes = 16
    /// Initializes libsodium lazily, so that commands that do not sync avoid the startup cost.
    private static let ensureInitialized: Void = precondition(sodium_init() >= 0, "libsodium cannot start")

    public init() {}

    public func digest(of data: Data, bytes: Int) -> Data {
        Self.ensureInitialized
        var digest = [UInt8](repeating: 0, count: bytes)
        crypto_generichash(&digest, bytes, [UInt8](data), UInt64(data.count), nil, 0)
        return Data(digest)
    }

    public func key(from passphrase: String, salt: Data, passes: UInt64, memory: Int) throws -> [UInt8] {
        Self.ensureInitialized
        var key = [UInt8](repeating: 0, count: Self.keyBytes)
        guard salt.count == crypto_pwhash_saltbytes(),
            crypto_pwhash(
                &key, UInt64(Self.keyBytes), passphrase, UInt64(passphrase.utf8.count), [UInt8](salt), passes, memory,
                crypto_pwhash_alg_argon2id13()) == 0
        else { throw KeyDerivationError() }
        return key
    }

    public func seal(_ message: Data, header: Data, nonce: Data, key: [UInt8]) -> Data {
        var sealed = [UInt8](repeating: 0, count: message.count + Self.tagBytes)
        crypto_aead_xchacha20poly1305_ietf_encrypt(
            &sealed, nil, [UInt8](message), UInt64(message.count), [UInt8](header), UInt64(header.count), nil,
            [UInt8](nonce), key)
        return Data(sealed)
    }

    public func open(_ sealed: Data, header: Data, nonce: Data, key: [UInt8]) -> Data? {
        guard sealed.count >= Self.tagBytes else { return nil }
        var message = [UInt8](repeating: 0, count: sealed.count - Self.tagBytes)
        let code = crypto_aead_xchacha20poly1305_ietf_decrypt(
            &message, nil, nil, [UInt8](sealed), UInt64(sealed.count), [UInt8](header), UInt64(header.count),
            [UInt8](nonce), key)
        return code == 0 ? Data(message) : nil
    }
}

private struct KeyDerivationError: LocalizedError {
    var errorDescription: String? { "libsodium could not make a key from the passphrase" }
}
