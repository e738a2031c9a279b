import CGnuTLS
import Foundation
import OffDesktop

/// Makes P-256 certificates, signed with SHA-256.
package struct GnuTLSIssuer: CertificateIssuer {
    /// The CA is valid from 2020 to 2099, so that a wrong system clock at creation cannot invalidate it.
    private static let authorityValidity =
        Date(timeIntervalSince1970: 1_577_836_800)...Date(timeIntervalSince1970: 4_102_358_400)

    package init() {}

    package func makeAuthority(named name: String) throws -> CertificateAuthority {
        let (rootKey, signerKey) = (try SigningKey(), try SigningKey())
        // Some clients reject two roots with the same name, and a phone may have one from an earlier installation.
        let commonName = "Off on \(name) \(UUID().uuidString.prefix(4))"

        let root = try Certificate(subject: commonName, key: rootKey, validity: Self.authorityValidity)
        try root.makeAuthority(for: name, maximumPathLength: 1)
        try root.sign(by: root, with: rootKey)

        let signer = try Certificate(subject: "\(commonName) signer", key: signerKey, validity: Self.authorityValidity)
        try signer.makeAuthority(for: name, maximumPathLength: 0)
        try signer.sign(by: root, with: rootKey)

        let der = try root.exported(as: GNUTLS_X509_FMT_DER)
        return try CertificateAuthority(
            name: name, root: der, fingerprint: Certificate(der: der).fingerprint(),
            signer: signer.exported(as: GNUTLS_X509_FMT_DER), signerKey: signerKey.exported(as: GNUTLS_X509_FMT_DER))
    }

    package func issue(_ terms: ServerCertificate.Parameters, by authority: CertificateAuthority) throws
        -> ServerCertificate
    {
        guard let signer = try? Certificate(der: authority.signer),
            let signerKey = try? SigningKey(der: authority.signerKey),
            (try? Certificate(der: authority.root).fingerprint()) == authority.fingerprint
        else { throw PhoneAccessError.authorityDamaged }
        let key = try SigningKey()
        let leaf = try Certificate(subject: authority.name, key: key, validity: terms.validity)
        try leaf.makeServer(for: authority.name, addresses: terms.addresses.compactMap(PrivateRange.bytes))
        try leaf.sign(by: signer, with: signerKey)
        let chain = try leaf.exported(as: GNUTLS_X509_FMT_PEM) + signer.exported(as: GNUTLS_X509_FMT_PEM)
        return ServerCertificate(
            terms: terms, chain: String(decoding: chain, as: UTF8.self),
            key: String(decoding: try key.exported(as: GNUTLS_X509_FMT_PEM), as: UTF8.self))
    }
}
