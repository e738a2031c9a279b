import OffFoundation
import OffRules
import OffShield

/// The parts of the current and pending plans that an iPhone can enforce with its picks.
package struct ShieldCoverage: Equatable, Sendable {
    /// The coverage of one of the plan's apps or whole sites.
    package struct Entry: Identifiable, Equatable, Sendable {
        package let app: AppOrSite
        package let pick: ShieldPick?
        /// Whether a replaced pick remains in effect until the end of the Day.
        package let hasExpiringPick: Bool
        /// Whether the web filter blocks it because it has no token.
        package let isFiltered: Bool
        package let hasFeedsOnlyRule: Bool

        package var id: AppOrSite { app }
        package var isCovered: Bool { pick != nil || isFiltered }
    }

    package private(set) var entries: [Entry] = []
    package private(set) var gaps: [ShieldGap] = []
    private(set) var targets: [ShieldTable.Target] = []

    package init(_ timeline: PlanTimeline, trials: Trials = Trials(), picks: [ShieldPick], on today: Day) {
        let rules =
            timeline.versions(from: today).flatMap(\.draft.resolvedRules) + trials.rules(from: today, in: timeline)
        let planApps = rules.flatMap(\.appsAndSites).uniqued
        var remainingDomainCount = Shields.limit
        for app in planApps where app.site?.path.isEmpty != false {
            let appPicks = picks.filter { $0.app == app && today <= $0.lastDay ?? today }
            let pick = appPicks.first { $0.lastDay == nil }
            let domain = pick == nil && remainingDomainCount > 0 ? app.site?.host : nil
            targets += appPicks.map {
                ShieldTable.Target(
                    scope: ShieldScope(app, coversFeeds: $0.coversFeeds), name: app.name, tokens: $0.tokens,
                    domain: nil,
                    lastDay: $0.lastDay?.number)
            }
            if let domain {
                remainingDomainCount -= 1
                let scope = ShieldScope(app, coversFeeds: false)
                targets.append(.init(scope: scope, name: app.name, tokens: [], domain: domain, lastDay: nil))
            }
            entries.append(
                Entry(
                    app: app, pick: pick, hasExpiringPick: appPicks.contains { $0.lastDay != nil },
                    isFiltered: domain != nil,
                    hasFeedsOnlyRule: rules.contains { $0.feedsOnly.map(AppOrSite.app).contains(app) }))
        }
        gaps = findGaps(in: rules, paths: planApps.filter { $0.site?.path.isEmpty == false })
    }

    private func findGaps(in rules: [Rule], paths: [AppOrSite]) -> [ShieldGap] {
        func apps(where predicate: (Entry) -> Bool) -> [String] { entries.filter(predicate).map(\.app.name) }
        func titles(where predicate: (Rule) -> Bool) -> [String] { rules.filter(predicate).map(\.title).uniqued }
        let limited = Set(rules.filter { $0.dailyMinutes != nil }.flatMap(\.appsAndSites))
        let names: [(ShieldGap.Kind, [String])] = [
            (.notPicked, apps { !$0.isCovered && $0.app.site == nil }),
            (.tooManySites, apps { !$0.isCovered && $0.app.site != nil }),
            (.feeds, apps { $0.hasFeedsOnlyRule && $0.pick?.coversFeeds == false }),
            (.paths, paths.map(\.name)),
            (.exceptions, rules.flatMap(\.exceptions).uniqued.map(\.name)),
            (.minutesOfSites, apps { $0.isFiltered && limited.contains($0.app) }),
            (.opens, titles { $0.dailyOpens != nil }),
            (.pauseFirst, titles(where: \.pausesFirst)),
            (.suggestions, titles(where: \.hidesSuggestions)),
        ]
        return names.filter { !$1.isEmpty }.map(ShieldGap.init)
    }
}

extension AppOrSite {
    fileprivate var site: Site? {
        if case .site(let site) = self { site } else { nil }
    }
}
