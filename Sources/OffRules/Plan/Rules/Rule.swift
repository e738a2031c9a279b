import OffFoundation
import OffShield

/// One rule of a plan: the targets that it covers, with their allowed hours and limits.
package struct Rule: Hashable, Identifiable, Sendable {
    /// The default rule name.
    package static let defaultName = "main"
    package static let nameLimit = 60
    package static let windowLimit = 12
    package static let minuteLimits = 1...1440
    package static let openLimits = 1...1000
    package static let passLimits = 0...100

    package var name: String
    package var apps: [SocialApp] = []
    /// The subset of `apps` for which only the feeds are covered.
    package var feedsOnly: [SocialApp] = []
    package var sites: [Site] = []
    /// Whether it also covers the apps and sites of all other rules. See `resolved(among:)`.
    package var isWholePlan = false
    /// The sites that this rule excludes.
    package var exceptions: [Site] = []
    package var days = Weekday.everyDay
    package var boundary = TimeBoundary.never
    /// The limit for all covered targets combined, like `dailyOpens` and `dailyPasses`.
    package var dailyMinutes: Int?
    package var dailyOpens: Int?
    package var dailyPasses: Int?
    /// Whether the rule disallows passes.
    package var isStrict = false
    /// Whether every open requires a pause, even during the allowed hours.
    package var pausesFirst = false
    package var hidesSuggestions = false

    package init(name: String = defaultName) { self.name = name }

    /// The normalized name, which is unique within a plan.
    package var id: String { name.trimmed.lowercased() }
    package var appsAndSites: [AppOrSite] { apps.map(AppOrSite.app) + sites.map(AppOrSite.site) }
    package var hasLimit: Bool { dailyMinutes != nil || dailyOpens != nil }

    /// Returns a whole-plan rule with the apps (whole) and sites of `rules` added. Any other rule is unchanged.
    package func resolved(among rules: [Rule]) -> Rule {
        guard isWholePlan else { return self }
        var rule = self
        let otherRules = rules.filter { $0.id != id }
        rule.apps = (apps + otherRules.flatMap(\.apps)).uniqued
        rule.feedsOnly.removeAll { app in otherRules.contains { $0.apps.contains(app) } }
        rule.sites = (sites + otherRules.flatMap(\.sites)).uniqued
        return rule
    }

    /// Returns whether this rule, which must be resolved, covers `target`.
    package func covers(_ target: Target) -> Bool {
        switch target.app {
        case .app(let app):
            return apps.contains(app) && (target.isFeed != false || !feedsOnly.contains(app))
        case .site(let site):
            let address = site.address
            guard !exceptions.contains(where: { $0.covers(address) }) else { return false }
            guard !sites.contains(where: { $0.covers(address) }) else { return true }
            guard let app = SocialApp(host: site.host), apps.contains(app), !app.entry.isExempt(address) else {
                return false
            }
            return !feedsOnly.contains(app) || target.isFeed ?? (site.path.isEmpty || app.entry.isFeed(address))
        }
    }

    /// Returns whether an exception is a path within `subject`.
    package func hasPathException(in subject: AppOrSite) -> Bool {
        exceptions.contains { exception in
            guard !exception.path.isEmpty else { return false }
            return switch subject {
            case .app(let app): SocialApp(host: exception.host) == app
            case .site(let site): exception.overlaps(site)
            }
        }
    }

    /// Evaluates only `days` and `boundary`, ignoring limits.
    package func hours(on weekday: Weekday, at time: ClockTime, dayStart: ClockTime) -> Hours {
        boundary.hours(
            at: time, dayStart: dayStart, appliesToday: days.contains(weekday),
            appliedYesterday: days.contains(Weekday.allCases[(weekday.index + 6) % 7]))
    }

    package func hours(at moment: Moment) -> Hours {
        hours(on: moment.day.weekday, at: moment.time, dayStart: moment.dayStart)
    }
}

extension Rule {
    package mutating func toggle(_ app: SocialApp) {
        apps.toggle(app)
        feedsOnly.removeAll { $0 == app }
    }

    /// Adds `site`. A catalogue app's domain is added as that app, which includes its other domains.
    package mutating func add(_ site: Site) {
        if site.path.isEmpty, let app = SocialApp(host: site.host), !app.entry.isExempt(site.address) {
            apps = (apps + [app]).uniqued
            setFeedsOnly(false, for: app)
        } else {
            sites = (sites + [site]).uniqued
        }
    }

    package mutating func setFeedsOnly(_ isFeedsOnly: Bool, for app: SocialApp) {
        if feedsOnly.contains(app) != isFeedsOnly { feedsOnly.toggle(app) }
    }

    /// Sets `boundary`. For `never`, it clears the limits and `pausesFirst`, which the editor hides.
    package mutating func setBoundary(_ boundary: TimeBoundary) {
        self.boundary = boundary
        if boundary == .never { (dailyMinutes, dailyOpens, pausesFirst) = (nil, nil, false) }
    }
}

extension [Site] {
    /// Parses a list of sites separated by commas or whitespace.
    package init(typed text: String) throws(PlanError) {
        self = try text.split { $0.isWhitespace || $0.isListSeparator }.map { word throws(PlanError) in
            guard let site = Site(String(word)), !site.hasPunctuationInHost else { throw .invalidSite(String(word)) }
            return site
        }.uniqued
    }
}
