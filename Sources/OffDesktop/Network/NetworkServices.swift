import Foundation

package protocol CertificateIssuer: Sendable {
    func makeAuthority(named name: String) throws -> CertificateAuthority
    /// Issues a certificate for the authority's name and the addresses in `terms`.
    func issue(_ terms: ServerCertificate.Parameters, by authority: CertificateAuthority) throws -> ServerCertificate
}

/// The sockets that accept connections from other devices.
@MainActor
package protocol NetworkListener: AnyObject {
    var hostName: String { get }
    /// This computer's IPv4 addresses, starting with the one most likely to be reachable from a phone.
    var addresses: [String] { get }

    /// Serves Off over TLS and the root certificate over HTTP on `addresses`, replacing any open sockets.
    func open(on addresses: [String], with certificate: ServerCertificate, by authority: CertificateAuthority) throws
        -> NetworkEndpoint
    func close()
}

/// An issuer for previews and tests, which creates no real certificates.
package struct MockCertificateIssuer: CertificateIssuer {
    package init() {}

    package func makeAuthority(named name: String) -> CertificateAuthority {
        let fingerprint = (0..<32).map { String(16 + $0 * 37 % 240, radix: 16, uppercase: true) }.joined(separator: " ")
        let root = Data(UUID().uuidString.utf8)
        return CertificateAuthority(name: name, root: root, fingerprint: fingerprint, signer: Data(), signerKey: Data())
    }

    package func issue(_ terms: ServerCertificate.Parameters, by authority: CertificateAuthority) -> ServerCertificate {
        ServerCertificate(terms: terms, chain: "", key: "")
    }
}

/// A listener for previews and tests, which opens no sockets.
package final class MockNetworkListener: NetworkListener {
    package let hostName = "laptop"
    package var addresses = ["192.168.1.20"]
    package var failure: PhoneAccessError?
    package private(set) var certificate: ServerCertificate?

    package init() {}

    package func open(on addresses: [String], with certificate: ServerCertificate, by authority: CertificateAuthority)
        throws
        -> NetworkEndpoint
    {
        if let failure { throw failure }
        self.certificate = certificate
        let trust = addresses.first.map {
            NetworkEndpoint.CertificateDownload(address: "http://\($0):6330", fingerprint: authority.fingerprint)
        }
        return NetworkEndpoint(address: "https://\(addresses.first ?? "127.0.0.1"):6343", trust: trust)
    }

    package func close() { certificate = nil }
}
