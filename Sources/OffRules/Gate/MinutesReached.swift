import OffFoundation

/// An iPhone's report that `targets` were used for at least `minutes` on `day`. It has no times or per-target totals,
/// so it counts toward limits but is not stored as usage.
package struct MinutesReached: Hashable, Sendable {
    package let day: Day
    package let targets: Set<Target>
    package let minutes: Int

    package init(day: Day, targets: Set<Target>, minutes: Int) {
        self.day = day
        self.targets = targets
        self.minutes = minutes
    }
}

extension [MinutesReached] {
    /// Returns the largest reported minutes that count toward `rule`, which must be resolved.
    func minutes(under rule: Rule, on day: Day) -> Double {
        Double(filter { $0.day == day && $0.targets.allSatisfy(rule.covers) }.map(\.minutes).max() ?? 0)
    }
}
