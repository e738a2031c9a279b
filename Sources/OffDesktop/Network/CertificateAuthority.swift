import Foundation

/// The certificate authority of one data directory. Its name constraints permit only `name` and private addresses.
///
/// Some clients ignore constraints on a root. The root therefore signs one intermediate with the same constraints, and
/// the root key is then discarded.
package struct CertificateAuthority: Equatable, Codable, Sendable {
    /// The computer's `.local` name at the time of creation.
    package let name: String
    /// The DER-encoded root certificate that a phone trusts.
    package let root: Data
    /// The SHA-256 fingerprint of `root`, formatted as hexadecimal pairs as phones display it.
    package let fingerprint: String
    /// The DER-encoded intermediate certificate.
    package let signer: Data
    /// The intermediate's private key, as PKCS #8 in DER.
    package let signerKey: Data

    package init(name: String, root: Data, fingerprint: String, signer: Data, signerKey: Data) {
        (self.name, self.root, self.fingerprint) = (name, root, fingerprint)
        (self.signer, self.signerKey) = (signer, signerKey)
    }

    /// Returns the `.local` name for `host`, such as "laptop.local" for "Laptop.example.org".
    static func makeLocalName(forHost host: String) -> String {
        let label = host.lowercased().prefix { $0 != "." }
        let isValid =
            (1...40).contains(label.count) && label.first != "-" && label.last != "-"
            && label.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
        return "\(isValid ? label : "off").local"
    }

    private enum CodingKeys: String, CodingKey {
        case name = "name"
        case root = "root"
        case fingerprint = "fingerprint"
        case signer = "signer"
        case signerKey = "signerKey"
    }
}
