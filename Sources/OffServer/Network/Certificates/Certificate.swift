import CGnuTLS
import Foundation
import OffDesktop

/// An X.509 certificate restricted to TLS server authentication.
final class Certificate {
    private var handle: gnutls_x509_crt_t?

    init(subject: String, key: SigningKey, validity: ClosedRange<Date>) throws {
        // The first byte makes the serial number positive and fixes its length.
        let serial: [UInt8] = [0x40] + (0..<15).map { _ in .random(in: 0...255) }
        try GnuTLS.check(gnutls_x509_crt_init(&handle))
        try GnuTLS.check(gnutls_x509_crt_set_version(handle, 3))
        try GnuTLS.check(gnutls_x509_crt_set_serial(handle, serial, serial.count))
        try GnuTLS.check(
            gnutls_x509_crt_set_dn_by_oid(handle, GNUTLS_OID_X520_COMMON_NAME, 0, subject, UInt32(subject.utf8.count)))
        try GnuTLS.check(gnutls_x509_crt_set_key(handle, key.handle))
        try GnuTLS.check(gnutls_x509_crt_set_activation_time(handle, time_t(validity.lowerBound.timeIntervalSince1970)))
        try GnuTLS.check(gnutls_x509_crt_set_expiration_time(handle, time_t(validity.upperBound.timeIntervalSince1970)))
        try GnuTLS.check(gnutls_x509_crt_set_key_purpose_oid(handle, GNUTLS_KP_TLS_WWW_SERVER, 0))
        let id = try keyID()
        try GnuTLS.check(gnutls_x509_crt_set_subject_key_id(handle, id, id.count))
    }

    init(der: Data) throws {
        try GnuTLS.check(gnutls_x509_crt_init(&handle))
        try GnuTLS.withDatum(der) { gnutls_x509_crt_import(handle, $0, GNUTLS_X509_FMT_DER) }
    }

    deinit { gnutls_x509_crt_deinit(handle) }

    /// Makes this a CA certificate whose name constraints permit only `name` and private IP addresses.
    func makeAuthority(for name: String, maximumPathLength: Int32) throws {
        try GnuTLS.check(gnutls_x509_crt_set_basic_constraints(handle, 1, maximumPathLength))
        try GnuTLS.check(gnutls_x509_crt_set_key_usage(handle, UInt32(GNUTLS_KEY_KEY_CERT_SIGN)))
        var nameConstraints: gnutls_x509_name_constraints_t?
        try GnuTLS.check(gnutls_x509_name_constraints_init(&nameConstraints))
        defer { gnutls_x509_name_constraints_deinit(nameConstraints) }
        try GnuTLS.withDatum(name.utf8) {
            gnutls_x509_name_constraints_add_permitted(nameConstraints, GNUTLS_SAN_DNSNAME, $0)
        }
        for range in PrivateRange.all {
            try GnuTLS.withDatum(range.start + range.mask) {
                gnutls_x509_name_constraints_add_permitted(nameConstraints, GNUTLS_SAN_IPADDRESS, $0)
            }
        }
        try GnuTLS.check(gnutls_x509_crt_set_name_constraints(handle, nameConstraints, 1))
    }

    func makeServer(for name: String, addresses: [[UInt8]]) throws {
        try GnuTLS.check(gnutls_x509_crt_set_basic_constraints(handle, 0, -1))
        try GnuTLS.check(gnutls_x509_crt_set_key_usage(handle, UInt32(GNUTLS_KEY_DIGITAL_SIGNATURE)))
        for (kind, bytes) in [(GNUTLS_SAN_DNSNAME, Array(name.utf8))] + addresses.map({ (GNUTLS_SAN_IPADDRESS, $0) }) {
            try GnuTLS.check(
                gnutls_x509_crt_set_subject_alt_name(
                    handle, kind, bytes, UInt32(bytes.count), UInt32(GNUTLS_FSAN_APPEND)))
        }
    }

    func sign(by issuer: Certificate, with key: SigningKey) throws {
        let id = try issuer.keyID()
        try GnuTLS.check(gnutls_x509_crt_set_authority_key_id(handle, id, id.count))
        try GnuTLS.check(gnutls_x509_crt_sign2(handle, issuer.handle, key.handle, GNUTLS_DIG_SHA256, 0))
    }

    func exported(as format: gnutls_x509_crt_fmt_t) throws -> Data {
        try GnuTLS.copyDatum { gnutls_x509_crt_export2(handle, format, $0) }
    }

    func fingerprint() throws -> String {
        try GnuTLS.digest { gnutls_x509_crt_get_fingerprint(handle, GNUTLS_DIG_SHA256, $0, $1) }
            .map { ($0 < 16 ? "0" : "") + String($0, radix: 16, uppercase: true) }.joined(separator: " ")
    }

    private func keyID() throws -> [UInt8] { try GnuTLS.digest { gnutls_x509_crt_get_key_id(handle, 0, $0, $1) } }
}
