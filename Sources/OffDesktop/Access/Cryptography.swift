import Foundation

/// Generates the secrets and hashes for pairing and the passcode.
package protocol Cryptography: Sendable {
    /// Returns 256 secure random bits, encoded safely for a URL, a header and a cookie.
    func generateToken() -> String
    /// Returns a secure random number in `0..<limit`.
    func randomNumber(below limit: UInt32) -> UInt32
    /// Returns the digest that is stored instead of `token`. A fast hash suffices because tokens have high entropy.
    func digest(of token: String) -> String
    /// Returns a salted, deliberately slow hash, or `nil` if memory is insufficient. Call it off the main actor.
    func hash(passcode: String) -> String?
    /// Verifies `passcode` against `hash`. It has the same cost as `hash(passcode:)`.
    func isPasscode(_ passcode: String, hashedAs hash: String) -> Bool
}

/// An insecure implementation for previews and tests.
package struct MockCryptography: Cryptography {
    package init() {}

    package func generateToken() -> String { UUID().uuidString }
    package func randomNumber(below limit: UInt32) -> UInt32 { .random(in: 0..<limit) }
    package func digest(of token: String) -> String { Data(token.utf8).base64EncodedString() }
    package func hash(passcode: String) -> String? { "\(generateToken()):\(digest(of: passcode))" }
    package func isPasscode(_ passcode: String, hashedAs hash: String) -> Bool {
        hash.hasSuffix(":\(digest(of: passcode))")
    }
}
