import CGnuTLS
import Foundation

final class SigningKey {
    private(set) var handle: gnutls_x509_privkey_t?

    /// Generates a new P-256 key.
    init() throws {
        try GnuTLS.check(gnutls_x509_privkey_init(&handle))
        try GnuTLS.check(gnutls_generate_p256(handle))
    }

    init(der: Data) throws {
        try GnuTLS.check(gnutls_x509_privkey_init(&handle))
        try GnuTLS.withDatum(der) {
            gnutls_x509_privkey_import_pkcs8(handle, $0, GNUTLS_X509_FMT_DER, nil, GNUTLS_PKCS_PLAIN.rawValue)
        }
    }

    deinit { gnutls_x509_privkey_deinit(handle) }

    func exported(as format: gnutls_x509_crt_fmt_t) throws -> Data {
        try GnuTLS.copyDatum { gnutls_x509_privkey_export2_pkcs8(handle, format, nil, GNUTLS_PKCS_PLAIN.rawValue, $0) }
    }
}
