import Foundation
import OffRules

/// The external address of the server, provided by a reverse proxy or named in a certificate.
package struct PublicAddress: Equatable, Sendable {
    package let isEncrypted: Bool
    package let host: String
    /// The host, followed by the port unless it is the scheme's default port.
    package let authority: String

    /// Returns `nil` unless `text` is an http or https URL that has only a host and an optional port.
    package init?(_ text: String) {
        guard let components = URLComponents(string: text.lowercased()), let host = WebAddress(text)?.host,
            components.scheme == "http" || components.scheme == "https",
            components.path.isEmpty || components.path == "/",
            components.user == nil, components.query == nil, components.fragment == nil
        else { return nil }
        let defaultPort = components.scheme == "https" ? 443 : 80
        self.host = host
        isEncrypted = components.scheme == "https"
        authority = components.port.flatMap { $0 == defaultPort ? nil : "\(host):\($0)" } ?? host
    }

    /// The address in the format of the `Origin` header.
    package var origin: String { "\(isEncrypted ? "https" : "http")://\(authority)" }
}
