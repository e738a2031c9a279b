import CSodium
import OffDesktop

/// Hashes tokens with BLAKE2b and the passcode with Argon2id, using libsodium.
package struct SodiumCryptography: Cryptography {
    private static let tokenBytes = 32
    /// Initializes libsodium lazily, so that commands without cryptography avoid the startup cost.
    private static let ensureInitialized: Void = precondition(sodium_init() >= 0, "libsodium cannot start")

    package init() {}

    package func generateToken() -> String {
        Self.ensureInitialized
        var bytes = [UInt8](repeating: 0, count: Self.tokenBytes)
        randombytes_buf(&bytes, Self.tokenBytes)
        return Self.base64(bytes)
    }

    package func randomNumber(below limit: UInt32) -> UInt32 {
        Self.ensureInitialized
        return randombytes_uniform(limit)
    }

    package func digest(of token: String) -> String {
        Self.ensureInitialized
        var digest = [UInt8](repeating: 0, count: Self.tokenBytes)
        crypto_generichash(&digest, Self.tokenBytes, Array(token.utf8), UInt64(token.utf8.count), nil, 0)
        return Self.base64(digest)
    }

    package func hash(passcode: String) -> String? {
        Self.ensureInitialized
        var hash = [CChar](repeating: 0, count: crypto_pwhash_strbytes())
        let status = crypto_pwhash_str(
            &hash, passcode, UInt64(passcode.utf8.count), UInt64(crypto_pwhash_opslimit_interactive()),
            crypto_pwhash_memlimit_interactive())
        return status == 0 ? Self.decodeCString(hash) : nil
    }

    package func isPasscode(_ passcode: String, hashedAs hash: String) -> Bool {
        Self.ensureInitialized
        return crypto_pwhash_str_verify(hash, passcode, UInt64(passcode.utf8.count)) == 0
    }

    private static func base64(_ bytes: [UInt8]) -> String {
        let variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING
        let length = sodium_base64_encoded_len(bytes.count, variant)
        var encoded = [CChar](repeating: 0, count: length)
        sodium_bin2base64(&encoded, length, bytes, bytes.count, variant)
        return decodeCString(encoded)
    }

    private static func decodeCString(_ terminated: [CChar]) -> String {
        String(decoding: terminated.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }
}

extension AccessServices {
    package static let desktop = AccessServices(cryptography: SodiumCryptography(), encoder: LibraryQREncoder())
}
