import Foundation

/// The listener's TLS certificate. It is issued at each start and never stored.
package struct ServerCertificate: Equatable, Sendable {
    /// The subject addresses and validity period of a certificate.
    package struct Parameters: Equatable, Sendable {
        package let addresses: [String]
        package let validity: ClosedRange<Date>

        /// Validity starts two days before `now` to tolerate clock skew, and lasts 365 days, within Apple's limit of
        /// 825.
        package init(addresses: [String], at now: Date) {
            self.addresses = addresses
            validity = (now - 2 * 86_400)...(now + 365 * 86_400)
        }

        /// Returns `false` if an address is not covered, or `now` is before the start or within 30 days of expiry.
        func isValid(for addresses: [String], at now: Date) -> Bool {
            addresses.allSatisfy(self.addresses.contains) && validity.contains(now)
                && validity.contains(now + 30 * 86_400)
        }
    }

    package let terms: Parameters
    /// The PEM-encoded leaf certificate, followed by the intermediate.
    package let chain: String
    package let key: String

    package init(terms: Parameters, chain: String, key: String) {
        (self.terms, self.chain, self.key) = (terms, chain, key)
    }
}
