import OffFoundation

extension Rule {
    /// - Parameter rules: All rules of the plan, including this one.
    package func validate(among rules: [Rule]) throws(PlanError) {
        guard !id.isEmpty else { throw .noRuleName }
        guard name.fits(characterLimit: Self.nameLimit) else {
            throw .textTooLong(field: "rule’s name", limit: Self.nameLimit)
        }
        try resolved(among: rules).validateCoverage()
        guard !days.isEmpty else { throw .noDays }
        if let dailyMinutes, !Self.minuteLimits.contains(dailyMinutes) { throw .invalidMinutes(dailyMinutes) }
        if let dailyOpens, !Self.openLimits.contains(dailyOpens) { throw .invalidOpens(dailyOpens) }
        if let dailyPasses, !Self.passLimits.contains(dailyPasses) { throw .invalidPasses(dailyPasses) }
        if boundary == .anytime, !hasLimit, !pausesFirst, !hidesSuggestions { throw .anytimeNeedsLimit }
        guard let windows = boundary.windows else { return }
        guard !windows.isEmpty else { throw .noWindows }
        guard windows.count <= Self.windowLimit else { throw .tooManyWindows }
        if let empty = windows.first(where: { $0.start == $0.end }) { throw .emptyWindow(empty.start) }
    }

    /// Returns whether `site` overlaps the rule's apps or sites, ignoring exceptions.
    func overlapsCoverage(_ site: Site) -> Bool {
        sites.contains(where: site.overlaps)
            || apps.contains { $0.entry.allDomains.contains { site.overlaps(Site(host: $0)) } }
    }

    private func validateCoverage() throws(PlanError) {
        guard !apps.isEmpty || !sites.isEmpty else { throw isWholePlan ? .wholePlanWithoutTargets : .noApps }
        if let unmatched = feedsOnly.first(where: { !apps.contains($0) }) { throw .feedsOnlyWithoutApp(unmatched) }
        if let unmatched = exceptions.first(where: { !overlapsCoverage($0) }) { throw .exceptionOutsideRule(unmatched) }
        let coveredSites = apps.lazy.map { Site(host: $0.entry.domains[0]) } + sites
        guard coveredSites.contains(where: { site in !exceptions.contains { $0.includes(site) } }) else {
            throw .allExcepted
        }
    }
}
