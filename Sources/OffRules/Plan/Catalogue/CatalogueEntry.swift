/// The domains and URL patterns of one app.
package struct CatalogueEntry: Sendable {
    package let name: String
    /// The user-facing description of what "feeds only" blocks.
    package let feedsName: String
    /// The app's domains, primary first. Each includes its subdomains.
    package let domains: [String]
    /// Third-party sites that mirror the app's content. They are treated as its primary domain.
    package let frontEnds: [String]
    /// URLs that no plan blocks, such as sign-in pages.
    package let exempt: [AddressPattern]
    package let feeds: [AddressPattern]
    /// URLs that are not feeds even if they match `feeds`, such as messages and search.
    package let nonFeeds: [AddressPattern]

    /// Each list is whitespace-separated. `exempt`, `nonFeeds` and `feeds` use the syntax of `AddressPattern`.
    init(
        _ name: String, feedsName: String, domains: String, frontEnds: String = "", exempt: String,
        nonFeeds: String = "", feeds: String
    ) {
        func splitFields(_ list: String) -> [Substring] { list.split(whereSeparator: \.isWhitespace) }
        self.name = name
        self.feedsName = feedsName
        self.domains = splitFields(domains).map(String.init)
        self.frontEnds = splitFields(frontEnds).map(String.init)
        self.exempt = splitFields(exempt).map(AddressPattern.init)
        self.nonFeeds = splitFields(nonFeeds).map(AddressPattern.init)
        self.feeds = splitFields(feeds).map(AddressPattern.init)
    }

    package var allDomains: [String] { domains + frontEnds }

    /// Returns whether `address`, which must be on one of this app's domains, matches `exempt`.
    package func isExempt(_ address: WebAddress) -> Bool { exempt.contains { $0.matches(address, on: domains) } }

    package func isFeed(_ address: WebAddress) -> Bool {
        feeds.contains { $0.matches(address, on: domains) } && !nonFeeds.contains { $0.matches(address, on: domains) }
    }
}
