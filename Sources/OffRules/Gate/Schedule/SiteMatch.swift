/// A self-contained set of URL patterns, so that a guard needs no catalogue.
///
/// An address matches if it is on one of `domains`, matches nothing in `keep`, and matches `feeds` unless that is
/// `nil`.
package struct SiteMatch: Encodable, Equatable, Sendable {
    package struct Pattern: Encodable, Equatable, Sendable {
        /// The hosts, including subdomains, or `nil` for all of the app's domains.
        package let hosts: [String]?
        /// The path prefix, with the semantics of `AddressPattern.segments`.
        package let segments: [String]?

        private enum CodingKeys: String, CodingKey {
            case hosts = "hosts"
            case segments = "segments"
        }
    }

    package let app: AppOrSite
    package let name: String
    package let domains: [String]
    package fileprivate(set) var keep: [Pattern]
    /// The paths to match, or `nil` for every path.
    package fileprivate(set) var feeds: [Pattern]?

    /// Matches the domains of `subject`, ignoring a site's path.
    init(_ subject: AppOrSite) {
        app = subject
        name = subject.title
        switch subject {
        case .app(let app):
            domains = app.entry.allDomains
            keep = Self.makePatterns(app.entry.exempt, of: app)
        case .site(let site):
            domains = site.domains
            keep = site.catalogueApp.map { Self.makePatterns($0.entry.exempt, of: $0) } ?? []
        }
    }

    /// Returns this match restricted to the feeds of `app`.
    func feeds(of app: SocialApp) -> SiteMatch {
        var match = self
        match.keep += Self.makePatterns(app.entry.nonFeeds, of: app)
        match.feeds = Self.makePatterns(app.entry.feeds, of: app)
        return match
    }

    private static func makePatterns(_ patterns: [AddressPattern], of app: SocialApp) -> [Pattern] {
        patterns.map {
            Pattern(hosts: $0.host == .any ? nil : $0.hosts(among: app.entry.domains), segments: $0.segments)
        }
    }

    private enum CodingKeys: String, CodingKey {
        case app = "app"
        case name = "name"
        case domains = "domains"
        case keep = "keep"
        case feeds = "feeds"
    }
}
