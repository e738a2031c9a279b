import Foundation
import OffFoundation

/// A custom site. It covers `host` with its subdomains, and `path` with its descendants.
package struct Site: Hashable, TextCodable, Sendable {
    package static let expectedText = "a site such as news.example.org or reddit.com/r/all"
    private static let maximumPathLength = 200

    package let host: String
    /// The lowercase path segments, or an empty array for the whole site.
    package let path: [String]

    /// Parses a domain or a URL, dropping a leading `www.`, the query and the fragment.
    package init?(_ text: String) {
        guard let parsed = WebAddress(text) else { return nil }
        let address = parsed.untranslated ?? parsed
        var host = address.host
        while host.hasPrefix("www.") { host.removeFirst(4) }
        // Rejects a numeric last label, which indicates an IP address such as that of Off's server.
        let labels = host.split(separator: ".")
        guard labels.count > 1, labels.last?.contains(where: \.isLetter) == true, !host.hasPrefix("[") else {
            return nil
        }
        // Rejects `*`, which a guard would interpret as a wildcard.
        let pathScalars = address.segments.joined(separator: "/").unicodeScalars
        guard pathScalars.count <= Self.maximumPathLength, !pathScalars.contains(where: { $0 == "*" || $0 < " " })
        else { return nil }
        self.init(host: host, path: address.segments)
    }

    package init(host: String, path: [String] = []) {
        self.host = host
        self.path = path
    }

    /// The ASCII form, with a Punycode host and a percent-encoded path.
    package var description: String {
        path.reduce(host) {
            "\($0)/\($1.addingPercentEncoding(withAllowedCharacters: Self.allowedPathCharacters) ?? $1)"
        }
    }

    /// The Unicode form for display, such as `bücher.example`.
    package var name: String {
        let unicodeHost = host.contains("xn--") ? URLComponents(string: "http://\(host)")?.host ?? host : host
        return ([unicodeHost] + path).joined(separator: "/")
    }

    /// Whether the decoded host contains punctuation other than `.`, `-` and `_`. IDNA encodes such a host without an
    /// error, but it is two hosts joined by an unknown separator. Stored sites are not checked for it.
    var hasPunctuationInHost: Bool { wholeSite.name.contains { $0.isPunctuation && !".-_".contains($0) } }

    package var wholeSite: Site { Site(host: host) }
    package var address: WebAddress { WebAddress(host: host, segments: path) }

    /// The catalogue app that has exactly this domain. Its exempt URLs also apply to the custom site.
    package var catalogueApp: SocialApp? {
        guard path.isEmpty else { return nil }
        return SocialApp(host: host).flatMap { $0.entry.domains.contains(host) ? $0 : nil }
    }

    /// The host, followed by the front ends of the app that has it as its primary domain.
    package var domains: [String] { [host] + (Self.frontEnds[host] ?? []) }

    package func covers(_ address: WebAddress) -> Bool {
        address.segments.starts(with: path) && coversHost(address) && catalogueApp?.entry.isExempt(address) != true
    }

    /// Whether this site covers every address that `other` does.
    package func includes(_ other: Site) -> Bool {
        self == other || (covers(other.address) && (catalogueApp == nil || !other.path.isEmpty))
    }

    /// Returns whether any address is in both sites.
    func overlaps(_ other: Site) -> Bool {
        (path.starts(with: other.path) || other.path.starts(with: path))
            && (coversHost(other.address) || other.coversHost(address))
    }

    /// Returns whether `address` is on this host or one of its front ends, ignoring the path.
    func coversHost(_ address: WebAddress) -> Bool {
        address.isWithin(host) || Self.frontEnds[host]?.contains(where: address.isWithin) == true
    }

    private static let allowedPathCharacters = CharacterSet.urlPathAllowed.subtracting(["/", ","])
    private static let frontEnds = Dictionary(
        uniqueKeysWithValues: SocialApp.allCases.map { ($0.entry.domains[0], $0.entry.frontEnds) })
}
