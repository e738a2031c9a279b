import Foundation
import OffFoundation
import OffRules
import OffShield

/// Replays a Day's usage against its rules and quiet times, ignoring passes.
package final class OverrunCalculator {
    /// The resolved rules of a version, with a cache of the rules that cover each target.
    private final class Rules {
        let resolved: [Rule]
        private let allTargetsRule: Rule
        private var cache: [Target: (isInPlan: Bool, rules: [Int])] = [:]

        init(_ draft: PlanDraft) { (resolved, allTargetsRule) = (draft.resolvedRules, draft.allTargetsRule) }

        func covering(_ target: Target) -> (isInPlan: Bool, rules: [Int]) {
            if let coverage = cache[target] { return coverage }
            let coverage = (allTargetsRule.covers(target), resolved.indices.filter { resolved[$0].covers(target) })
            cache[target] = coverage
            return coverage
        }
    }

    private let plans: PlanTimeline
    private let quiet: [UsageSpan]
    private var rulesByHeads: [[Int]: Rules] = [:]

    package init(plans: PlanTimeline, quietTimes: [QuietTime] = []) {
        self.plans = plans
        quiet = quietTimes.map { UsageSpan(start: $0.start.milliseconds, end: $0.end.milliseconds) }
    }

    /// Returns the `usage` that the plan on `day` covers, or all of it if there is no plan.
    func filterCovered(in usage: [UsageInterval], on day: Day) -> [UsageInterval] {
        guard !usage.isEmpty,
            let heads = plans.findAlternativeRules(on: day).map(\.heads).max(by: { $0.lexicographicallyPrecedes($1) })
        else { return usage }
        let rules = resolveRules(from: heads)
        return usage.filter { rules.covering($0.target).isInPlan }
    }

    /// Minutes that several rules would have blocked count once. `usage` should hold the Day before as well. If devices
    /// with different plans were used on `day`, the lowest result counts.
    package func minutes(on day: Day, of usage: [UsageInterval], calendar: DayCalendar) -> Double {
        guard usage.contains(where: { $0.day == day }) else { return 0 }
        return plans.findAlternativeRules(on: day).map { dayRules in
            countMinutes(on: day, of: usage, under: dayRules, calendar: calendar)
        }.min() ?? 0
    }

    private func countMinutes(
        on day: Day, of usage: [UsageInterval], under dayRules: PlanTimeline.DayRules, calendar: DayCalendar
    ) -> Double {
        let rulesStartMilliseconds = findEndOfBreak(on: day, under: dayRules, calendar: calendar)
        let blocked = findStages(of: dayRules, on: day, calendar: calendar).flatMap { rules, time in
            var byRule: [Int: [UsageInterval]] = [:]
            var planUsage: [UsageInterval] = []
            for interval in usage {
                let coverage = rules.covering(interval.target)
                if coverage.isInPlan, interval.day == day { planUsage.append(interval) }
                for index in coverage.rules { byRule[index, default: []].append(interval) }
            }
            let blockedByRules = byRule.flatMap {
                Self.findBlockedSpans(by: rules.resolved[$0], in: $1, on: day, calendar: calendar)
            }
            let blockedByQuietTime = UsageSpan.merging(planUsage).flatMap { interval in
                quiet.compactMap(interval.overlap)
            }
            return
                (blockedByRules.compactMap(UsageSpan(start: rulesStartMilliseconds, end: .max).overlap)
                + blockedByQuietTime).compactMap(
                    time.overlap)
        }
        return UsageSpan.merging(spans: blocked).map(\.minutes).reduce(0, +)
    }

    /// Returns the rules of each interval of `day`. A plan that was tightened at noon does not apply to the morning.
    private func findStages(of dayRules: PlanTimeline.DayRules, on day: Day, calendar: DayCalendar)
        -> [(Rules, UsageSpan)]
    {
        var versionSpans: [(Rules, UsageSpan)] = []
        var end = Int.max
        for heads in dayRules.stages.reversed() {
            let version = plans.history.all[heads[heads.count - 1]]
            let startedOnDay = version.effectiveFrom == day && calendar.moment(at: version.createdAt).day == day
            let start = startedOnDay ? version.createdAt.milliseconds : .min
            versionSpans.append((resolveRules(from: heads), UsageSpan(start: start, end: end)))
            guard startedOnDay else { break }
            end = start
        }
        return versionSpans
    }

    /// Returns the instant from which rules apply on `day`, in milliseconds. A break may have been ended during the Day.
    private func findEndOfBreak(on day: Day, under dayRules: PlanTimeline.DayRules, calendar: DayCalendar) -> Int {
        guard !plans.isBreak(day, under: dayRules) else { return .max }
        guard let ended = plans.planBreak(on: day - 1)?.updatedAt, calendar.moment(at: ended).day == day else {
            return .min
        }
        return ended.milliseconds
    }

    private func resolveRules(from heads: [Int]) -> Rules {
        if let cached = rulesByHeads[heads] { return cached }
        let rules = Rules(plans.history.resolvePlan(from: heads)?.draft ?? PlanDraft())
        rulesByHeads[heads] = rules
        return rules
    }

    private static func findBlockedSpans(by rule: Rule, in usage: [UsageInterval], on day: Day, calendar: DayCalendar)
        -> [UsageSpan]
    {
        let spans = UsageSpan.merging(usage.filter { $0.day == day })
        let budgetEnd = findBudgetEnd(of: rule, in: spans)
        let excessOpens = UsageSpan.merging(spans: spansOverOpenLimit(of: rule, in: usage, on: day))
        let cuts = ([budgetEnd].compactMap(\.self) + excessOpens.flatMap { [$0.start, $0.end] }).map(
            Date.init(milliseconds:))
        var blocked: [UsageSpan] = []
        for span in spans {
            span.forEachSegment(cutAt: rule.boundary.edges, and: cuts, in: calendar) { moment, segment in
                let reason = evaluateRule(
                    hours: rule.hours(at: moment), isBudgetSpent: segment.start >= budgetEnd ?? .max,
                    areOpensSpent: excessOpens.contains { $0.overlap(with: segment) != nil })
                if reason != nil { blocked.append(segment) }
            }
        }
        return blocked
    }

    /// Returns the instant, in milliseconds, from which `spans` exceed the rule's minutes, or `nil` if they do not.
    private static func findBudgetEnd(of rule: Rule, in spans: [UsageSpan]) -> Int? {
        guard var remainingMilliseconds = rule.dailyMinutes.map({ $0 * 60_000 }) else { return nil }
        for span in spans {
            if span.end - span.start > remainingMilliseconds { return span.start + remainingMilliseconds }
            remainingMilliseconds -= span.end - span.start
        }
        return nil
    }

    /// An open that started within the limit is not blocked.
    private static func spansOverOpenLimit(of rule: Rule, in usage: [UsageInterval], on day: Day) -> [UsageSpan] {
        guard let limit = rule.dailyOpens else { return [] }
        var opens = 0
        var last: [AppOrSite: (end: Int, isOver: Bool)] = [:]
        return usage.sorted { $0.start < $1.start }.compactMap { interval in
            let span = UsageSpan(interval)
            var open = last[interval.app.owner] ?? (.min, false)
            if interval.day == day, span.start - UsageSpan.openGapMilliseconds > open.end {
                opens += 1
                open.isOver = opens > limit
            }
            last[interval.app.owner] = (max(open.end, span.end), open.isOver)
            return open.isOver ? span : nil
        }
    }
}
