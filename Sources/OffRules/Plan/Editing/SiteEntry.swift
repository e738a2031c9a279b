import OffFoundation

/// The state of a rule's site input: the text, and the parsed URLs that may refer to a path or a whole site.
package struct SiteEntry: Hashable, Sendable {
    package var text = ""
    /// Sites with a path. Each is added to the rule after the user selects the path or the whole site.
    package private(set) var ambiguousSites: [Site] = []

    package init() {}

    /// Adds all sites in `text`.
    /// - Throws: `invalidSite`, without adding any, if one cannot be parsed.
    package mutating func add(to rule: inout Rule) throws(PlanError) {
        let sites = try [Site](typed: text).filter { !rule.sites.contains($0) }
        rule.sites += sites.filter(\.path.isEmpty)
        ambiguousSites = (ambiguousSites + sites.filter { !$0.path.isEmpty }).uniqued
        text = ""
    }

    /// Calls `add` before a save.
    /// - Throws: `ambiguousSite` if `ambiguousSites` is not empty.
    package mutating func finish(in rule: inout Rule) throws(PlanError) {
        try add(to: &rule)
        if let site = ambiguousSites.first { throw .ambiguousSite(site) }
    }

    package mutating func addPath(of site: Site, into rule: inout Rule) {
        ambiguousSites.removeAll { $0 == site }
        rule.sites = (rule.sites + [site]).uniqued
    }

    /// Adds the whole site. A catalogue app's domain is added as that app, which includes its other domains.
    package mutating func addWholeSite(of site: Site, into rule: inout Rule) {
        ambiguousSites.removeAll { $0.host == site.host }
        if let app = site.wholeSite.catalogueApp {
            rule.apps = (rule.apps + [app]).uniqued
            rule.setFeedsOnly(false, for: app)
        } else {
            rule.sites = (rule.sites + [site.wholeSite]).uniqued
        }
    }

    package mutating func drop(_ site: Site) { ambiguousSites.removeAll { $0 == site } }
}
