/// The network endpoint at which other devices connect to Off.
package struct NetworkEndpoint: Equatable, Codable, Sendable {
    /// The information that a phone needs to trust Off's root certificate.
    package struct CertificateDownload: Equatable, Codable, Sendable {
        /// The URL of the certificate download page, which uses plain HTTP because the certificate is not yet trusted.
        package let address: String
        package let fingerprint: String

        package init(address: String, fingerprint: String) { (self.address, self.fingerprint) = (address, fingerprint) }

        private enum CodingKeys: String, CodingKey {
            case address = "address"
            case fingerprint = "fingerprint"
        }
    }

    /// The scheme, host and port, such as `https://192.168.1.20:6343`.
    package let address: String
    package let trust: CertificateDownload?
    /// Whether the owner's browser on this computer is admitted without pairing.
    package let admitsOwner: Bool

    package init(address: String, trust: CertificateDownload? = nil, admitsOwner: Bool = false) {
        (self.address, self.trust, self.admitsOwner) = (address, trust, admitsOwner)
    }

    package var isEncrypted: Bool { address.hasPrefix("https:") }

    package static let noPrivateAddress =
        "This computer has no address on a private network, so no phone can reach it. Join the phone’s Wi-Fi."

    package static let unencryptedWarning =
        "This connection is not encrypted. Others on the network could read what you see and type, and take over a "
        + "paired device. Use it only on a network you trust."

    private enum CodingKeys: String, CodingKey {
        case address = "address"
        case trust = "trust"
        case admitsOwner = "admitsOwner"
    }
}
