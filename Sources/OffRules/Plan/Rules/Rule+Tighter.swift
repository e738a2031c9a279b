import OffFoundation

extension Rule {
    /// Returns whether this rule is at least as strict as `current`, so the change applies today. Both must be
    /// resolved.
    package func allowsNoAccess(forbiddenBy current: Rule, dayStart: ClockTime) -> Bool {
        func isWithin(_ limit: KeyPath<Rule, Int?>) -> Bool {
            self[keyPath: limit] ?? .max <= current[keyPath: limit] ?? .max
        }
        let limitsAreNoLooser =
            boundary == .never
            || isWithin(\.dailyMinutes) && isWithin(\.dailyOpens) && (pausesFirst || !current.pausesFirst)
        return limitsAreNoLooser
            && (isStrict || !current.isStrict && isWithin(\.dailyPasses))
            && (hidesSuggestions || !current.hidesSuggestions)
            && days.isSuperset(of: current.days)
            && (isWholePlan || !current.isWholePlan)
            && coversTargets(of: current)
            && closesAllHours(of: current, dayStart: dayStart)
    }

    /// Returns whether the rules are equal, ignoring the order of their apps, sites and exceptions.
    func isEquivalent(_ other: Rule) -> Bool {
        var reordered = other
        if Set(apps) == Set(other.apps) { reordered.apps = apps }
        if Set(feedsOnly) == Set(other.feedsOnly) { reordered.feedsOnly = feedsOnly }
        if Set(sites) == Set(other.sites) { reordered.sites = sites }
        if Set(exceptions) == Set(other.exceptions) { reordered.exceptions = exceptions }
        return self == reordered
    }

    /// Returns whether this rule covers every target of `other`. Both must be resolved.
    package func coversTargets(of other: Rule) -> Bool {
        let wholeApps = apps.filter { !feedsOnly.contains($0) }
        return other.apps.allSatisfy { (other.feedsOnly.contains($0) ? apps : wholeApps).contains($0) }
            && other.sites.allSatisfy { site in
                sites.contains { $0.includes(site) }
                    || wholeApps.contains { $0 == site.wholeSite.catalogueApp && !$0.entry.isExempt(site.address) }
            }
            && exceptions.allSatisfy { exception in
                !other.overlapsCoverage(exception) || other.exceptions.contains { $0.includes(exception) }
            }
    }

    private func closesAllHours(of other: Rule, dayStart: ClockTime) -> Bool {
        Weekday.allCases.allSatisfy { day in
            (boundary.edges + other.boundary.edges + [dayStart]).allSatisfy { time in
                other.hours(on: day, at: time, dayStart: dayStart) != .closed
                    || hours(on: day, at: time, dayStart: dayStart) == .closed
            }
        }
    }
}
