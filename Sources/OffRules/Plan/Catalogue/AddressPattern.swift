/// A pattern that matches a subset of an app's URLs.
///
/// `music.` matches that subdomain of any app domain, and `m.me` matches that host. `/shorts` matches that path and its
/// descendants, and `/` only the home page. A segment that ends in `*` matches by prefix.
package struct AddressPattern: Hashable, Sendable {
    package enum Host: Hashable, Sendable {
        case any
        case subdomain(String)
        case named(String)
    }

    package let host: Host
    /// The path prefix. `nil` matches every path, and an empty array matches only the home page.
    package let segments: [String]?

    init(_ text: Substring) {
        let name = text.prefix { $0 != "/" }
        host = name.isEmpty ? .any : name.hasSuffix(".") ? .subdomain(String(name.dropLast())) : .named(String(name))
        let path = text.dropFirst(name.count)
        segments = path.isEmpty ? nil : path.split(separator: "/").map(String.init)
    }

    /// Returns the hosts that this pattern matches within `domains`. Each includes its subdomains.
    package func hosts(among domains: [String]) -> [String] {
        switch host {
        case .any: domains
        case .subdomain(let label): domains.map { "\(label).\($0)" }
        case .named(let name): [name]
        }
    }

    func matches(_ address: WebAddress, on domains: [String]) -> Bool {
        matches(path: address.segments) && (host == .any || hosts(among: domains).contains(where: address.isWithin))
    }

    private func matches(path: [String]) -> Bool {
        guard let segments else { return true }
        guard !segments.isEmpty else { return path.isEmpty }
        return path.starts(with: segments) { segment, pattern in
            pattern.hasSuffix("*") ? segment.hasPrefix(pattern.dropLast()) : segment == pattern
        }
    }
}
