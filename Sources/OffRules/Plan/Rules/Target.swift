import OffFoundation

/// An app or site, at the granularity that the plan's rules require. Usage and passes are stored by target, so a rule
/// can count the usage that it covers without Off storing URLs.
package struct Target: Hashable, Sendable {
    package let app: AppOrSite
    /// Whether it is the app's feeds, or `nil` if no rule or source distinguishes them.
    package let isFeed: Bool?

    package init(_ app: AppOrSite, isFeed: Bool? = nil) {
        self.app = app
        self.isFeed = isFeed
    }

    /// The identifier of the target in the schedule.
    package var id: String { app.description + (isFeed.map { $0 ? "#feed" : "#rest" } ?? "") }
}

/// The targets that a set of rules distinguishes. All addresses of one target are covered by the same rules.
package struct TargetIndex: Sendable {
    package let apps: [SocialApp]
    /// The sites and exceptions of all rules.
    package let sites: [Site]
    /// The apps that at least one rule covers as feeds only.
    let feedsOnlyApps: Set<SocialApp>

    package init(_ rules: [Rule]) {
        apps = rules.flatMap(\.apps).uniqued
        sites = rules.flatMap { $0.sites + $0.exceptions }
        feedsOnlyApps = Set(rules.flatMap(\.feedsOnly))
    }

    /// Returns the target of `address`, or `nil` if no rule can apply to it.
    package func target(of address: WebAddress) -> Target? {
        address.untranslated.flatMap(findTarget) ?? findTarget(address)
    }

    /// Returns the target for an app or site reported by a client, dropping a path that no rule names.
    package func target(named name: AppOrSite, isFeed: Bool? = nil) -> Target {
        guard case .site(let site) = name else { return Target(name, isFeed: isFeed) }
        if let knownSite = self.site(at: site.address) { return Target(.site(knownSite), isFeed: isFeed) }
        guard let app = SocialApp(host: site.host), !app.entry.isExempt(site.address) else {
            return Target(.site(site.wholeSite))
        }
        return Target(.app(app), isFeed: isFeed ?? (site.path.isEmpty ? nil : self.isFeed(site.address, of: app)))
    }

    /// All sites that an address can map to, in matching order.
    var allSites: [Site] {
        let sites = sites.uniqued
        let paths = sites.filter { !$0.path.isEmpty }
        let combined = sites.flatMap { site in
            paths.filter {
                $0.path.count > site.path.count && $0.path.starts(with: site.path) && $0.coversHost(site.address)
            }
            .map { Site(host: site.host, path: $0.path) }
        }
        return (sites + combined).uniqued.map { (site: $0, rank: Self.rank($0)) }.sorted { $0.rank > $1.rank }
            .map(\.site)
    }

    private func findTarget(_ address: WebAddress) -> Target? {
        if let site = site(at: address) {
            return Target(.site(site), isFeed: SocialApp(host: site.host).flatMap { isFeed(address, of: $0) })
        }
        guard let app = SocialApp(host: address.host), apps.contains(app), !app.entry.isExempt(address) else {
            return nil
        }
        return Target(.app(app), isFeed: isFeed(address, of: app))
    }

    /// Returns the most specific host and the longest path among the sites that cover `address`.
    private func site(at address: WebAddress) -> Site? {
        let covering = sites.filter { $0.covers(address) }
        guard let mostSpecific = covering.max(by: { Self.rank($0) < Self.rank($1) }) else { return nil }
        return Site(host: mostSpecific.host, path: covering.map(\.path).max { $0.count < $1.count } ?? [])
    }

    private func isFeed(_ address: WebAddress, of app: SocialApp) -> Bool? {
        feedsOnlyApps.contains(app) ? app.entry.isFeed(address) : nil
    }

    /// Ranks by specificity. A front end ranks above the domain that it mirrors.
    private static func rank(_ site: Site) -> (Int, Int, Int) {
        let isFrontEnd = SocialApp(host: site.host)?.entry.frontEnds.contains(where: site.address.isWithin) == true
        return (isFrontEnd ? 1 : 0, site.host.utf8.count, site.path.count)
    }
}
