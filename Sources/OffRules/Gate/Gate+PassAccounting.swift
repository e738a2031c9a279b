import Foundation
import OffFoundation
import OffShield

extension Gate {
    /// Whether `pass` uses one of the resolved `rule`'s passes on `day`, which it does if it has overridden `rule`.
    ///
    /// A pass that the records attribute to no rule, for example after the clock was set back, counts against every
    /// rule that covers its target, so that no pass is free.
    func countsPass(_ pass: Pass, against rule: Rule, on day: Day, at now: Moment) -> Bool {
        guard rule.covers(pass.target) else { return false }
        return isRuleOverridden(rule, by: pass, on: day, at: now)
            || !rules(at: now).contains { $0.covers(pass.target) && isRuleOverridden($0, by: pass, on: day, at: now) }
    }

    /// Whether `rule` would have closed the target at any time between the start of `pass` and its end or `now`.
    private func isRuleOverridden(_ rule: Rule, by pass: Pass, on day: Day, at now: Moment) -> Bool {
        let endInstant = min(end(of: pass), now.instant)
        let start = now.calendar.moment(at: pass.start)
        let coveredUsage = rule.hasLimit && rule.hours(at: start) != .rest ? usage.covered(by: rule) : nil
        func isBudgetSpent() -> Bool {
            guard let coveredUsage, let limit = rule.dailyMinutes else { return false }
            let elapsed = UsageSpan(start: .min, end: max(pass.start, endInstant).milliseconds)
            let spans = UsageSpan.merging(coveredUsage.filter { $0.day == day }).compactMap(elapsed.overlap)
            return Int(spans.map(\.minutes).reduce(0, +) + minutesReached.minutes(under: rule, on: day)) >= limit
        }
        func areOpensSpent() -> Bool {
            guard let coveredUsage, let limit = rule.dailyOpens else { return false }
            return UsageTotals(on: day, of: coveredUsage.filter { $0.start < pass.start }).opens >= limit
        }
        for (moment, end) in Transitions(from: start, times: { _ in rule.boundary.edges }) {
            let reason = evaluateRule(
                hours: rule.hours(at: moment), isBudgetSpent: isBudgetSpent(), areOpensSpent: areOpensSpent())
            if reason != nil { return true }
            if end.instant >= endInstant { break }
        }
        return false
    }
}
