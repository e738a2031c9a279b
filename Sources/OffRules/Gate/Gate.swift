import Foundation
import OffFoundation

/// Decides whether a target is allowed at a moment. Evaluation has no side effects.
package struct Gate: Sendable {
    package enum Request: Sendable {
        case address(WebAddress)
        /// A whole app, including its feeds, as a phone identifies it.
        case app(AppOrSite)
        case target(Target)

        /// Parses an app name or a URL. Returns `nil` for a single word that is not an app, which is probably a typo.
        package init?(typed text: String) {
            if let app = SocialApp(typed: text) {
                self = .app(.app(app))
            } else if text.contains(where: { $0 == "." || $0 == ":" }), let address = WebAddress(text) {
                self = .address(address)
            } else {
                return nil
            }
        }
    }

    /// A cache key. Days with equal keys have the same rules.
    struct RuleSetKey: Hashable {
        let plan: PlanTimeline.PlanKey
        let isBreak: Bool
        let isBehind: Bool
        let trial: RecordID?
        let kind: Trial.Kind?
    }

    package var timeline: PlanTimeline
    package var trials: Trials
    /// The passes of yesterday and today, the same range as `pauseConfirmations` and `usage`. Yesterday's usage
    /// determines whether usage just after the day start is a new open.
    package var passes: [Pass]
    package var pauseConfirmations: [PauseConfirmation]
    package var usage: [UsageInterval]
    package var quietTimes: [QuietTime]
    package var minutesReached: [MinutesReached]

    package init(
        timeline: PlanTimeline, trials: Trials = Trials(), passes: [Pass] = [],
        pauseConfirmations: [PauseConfirmation] = [],
        usage: [UsageInterval] = [],
        quietTimes: [QuietTime] = [], minutesReached: [MinutesReached] = []
    ) {
        self.timeline = timeline
        self.trials = trials
        self.passes = passes
        self.pauseConfirmations = pauseConfirmations
        self.usage = usage
        self.quietTimes = quietTimes
        self.minutesReached = minutesReached
    }

    package func evaluate(_ request: Request, at now: Moment) -> GateResult {
        guard let target = target(for: request, at: now) else { return GateResult(reason: .notCovered) }
        return GateEvaluator(self, about: .target(target)).evaluate(at: now)
    }

    package func bypassOptions(to target: Target, at now: Moment) -> BypassOptions {
        GateEvaluator(self, about: .target(target)).bypassOptions(at: now)
    }

    /// Evaluates each of today's rules in isolation, ignoring passes and quiet times. A trial's rule comes last.
    package func ruleStatuses(at now: Moment) -> [RuleStatus] {
        let baseGate = Gate(timeline: timeline, trials: trials, usage: usage, minutesReached: minutesReached)
        let plan = timeline.plan(on: now.day) ?? timeline.plan(on: now.furthestDay)
        let extraRule = trialRule(on: now.day).flatMap { $0.days.isEmpty ? nil : $0 }
        return ((plan?.rules ?? []) + [extraRule].compactMap(\.self)).map { rule in
            let resolved = rule.resolved(among: plan?.rules ?? [])
            let result = GateEvaluator(baseGate, about: .rule(id: rule.id)).evaluate(at: now)
            let remainsBlocked =
                result.unblocksAt.map { isBlockedByTrial(resolved, at: $0, asDisclosedAt: now) } == true
            return RuleStatus(
                rule: rule, reason: result.reason, until: remainsBlocked ? nil : result.until,
                spent: UsageTotals(on: now.day, of: usage.covered(by: resolved)),
                passesLeft: passesLeft(under: resolved, at: now), isTrial: rule == extraRule)
        }
    }

    /// Returns the usage on `day` of all targets in that Day's plan.
    package func usageTotals(on day: Day) -> UsageTotals {
        UsageTotals(on: day, of: timeline.plan(on: day).map { usage.covered(by: $0.draft.allTargetsRule) } ?? [])
    }

    /// Returns the number of minute and open limits reached on `day`.
    package func countReachedLimits(on day: Day) -> Int {
        rules(on: day).filter(\.hasLimit).reduce(0) { count, rule in
            let spent = UsageTotals(on: day, of: usage.covered(by: rule))
            let limits = [(Int(spent.minutes), rule.dailyMinutes), (spent.opens, rule.dailyOpens)]
            return count + limits.count { $0 >= $1 ?? .max }
        }
    }

    /// Returns the targets that today's rules and all future rules distinguish.
    package func targets(at now: Moment) -> TargetIndex { TargetIndex(upcomingRules(from: now.day)) }

    package func target(for request: Request, at now: Moment) -> Target? {
        switch request {
        case .address(let address): targets(at: now).target(of: address)
        case .app(let app): targets(at: now).target(named: app)
        case .target(let target): target
        }
    }

    /// Returns the links of the app of `target` that are allowed at `now`, or `nil` if there are none.
    package func allowedLinks(from target: Target, at now: Moment) -> AllowedLinks? {
        guard case .app(let app) = target.app.owner else { return nil }
        func isOpen(_ text: String) -> Bool {
            WebAddress(text).map { evaluate(.address($0), at: now).decision == .allow } ?? false
        }
        var offered = app.allowedLinks
        offered.links.removeAll { !isOpen($0.address) }
        if offered.search.map(isOpen) == false { offered.search = nil }
        return offered.search == nil && offered.links.isEmpty ? nil : offered
    }
}

extension Gate {
    func ruleSetKey(of moment: Moment) -> RuleSetKey {
        let trial = trials.trial(on: moment.day)
        return RuleSetKey(
            plan: timeline.makePlanKey(on: moment.day), isBreak: timeline.planBreak(on: moment.day) != nil,
            isBehind: moment.day < moment.furthestDay, trial: trial?.id, kind: trial?.kind(on: moment.day))
    }

    /// Returns the resolved rules, with empty `days` during a break. While the clock is behind, the rules of
    /// `furthestDay` also apply, so setting the clock back unblocks nothing.
    package func rules(at moment: Moment) -> [Rule] {
        let currentRules = rules(on: moment.day)
        guard moment.day < moment.furthestDay else { return currentRules }
        var furthestDayRules = rules(on: moment.furthestDay).filter { $0.days.contains(moment.furthestDay.weekday) }
        for index in furthestDayRules.indices { furthestDayRules[index].days = Weekday.everyDay }
        return currentRules + furthestDayRules.filter { !currentRules.contains($0) }
    }

    /// Combines the plan's resolved rules with the trial's rule. No other function does.
    private func rules(on day: Day) -> [Rule] {
        guard let plan = timeline.plan(on: day)?.draft else { return [] }
        var rules = plan.resolvedRules + [trialRule(on: day)?.resolved(among: plan.rules)].compactMap(\.self)
        if timeline.planBreak(on: day) != nil { for index in rules.indices { rules[index].days = [] } }
        return rules
    }

    /// Returns the trial's rule. On a usual Day its `days` is empty, so that guards still measure its targets.
    package func trialRule(on day: Day) -> Rule? {
        guard let trial = trials.trial(on: day), let plan = timeline.plan(on: day) else { return nil }
        var rule = trial.rule(beside: plan.draft)
        if trial.kind(on: day) == .usual || timeline.planBreak(on: day) != nil { rule.days = [] }
        return rule
    }

    private func isBlockedByTrial(_ rule: Rule, at moment: Moment, asDisclosedAt now: Moment) -> Bool {
        guard firstBlindedDay(at: now).map({ moment.day < $0 }) ?? true, let extraRule = trialRule(on: moment.day)
        else {
            return false
        }
        let plan = timeline.plan(on: moment.day)?.rules ?? []
        return extraRule.hours(at: moment) == .closed && extraRule.resolved(among: plan).coversTargets(of: rule)
    }

    /// Returns the rules of `day` and all later Days.
    package func upcomingRules(from day: Day) -> [Rule] {
        timeline.versions(from: day).flatMap(\.rules) + trials.rules(from: day, in: timeline)
    }

    /// Returns the first Day on which disclosing the allowed hours could reveal a trial's assignment.
    func firstBlindedDay(at now: Moment) -> Day? { trials.effective.compactMap { $0.firstBlindedDay(at: now) }.min() }

    /// Returns the rule whose targets a quiet time blocks at `moment`.
    package func allTargetsRule(at moment: Moment) -> Rule? {
        (timeline.plan(on: moment.day) ?? timeline.plan(on: moment.furthestDay))?.draft.allTargetsRule
    }

    /// Returns the Day one full week after the last scheduled change. From then on, the schedule repeats weekly.
    package func steadyStateDay(after now: Moment) -> Day {
        let changes = [
            timeline.versions.last?.effectiveFrom, timeline.breaks.map(\.through).max(),
            trials.remaining(from: now.day).last?.end,
        ]
        return changes.compactMap(\.self).reduce(now.furthestDay, max) + 8
    }

    /// Returns the end of `pass`, or the start of a quiet time that interrupts it.
    func end(of pass: Pass) -> Date {
        quietTimes.filter { $0.end > pass.start || $0.start >= pass.start }.map { max($0.start, pass.start) }.reduce(
            pass.end, min)
    }

    /// Returns `nil` if `rule` has no `dailyPasses`.
    func passesLeft(under rule: Rule, at now: Moment) -> Int? {
        rule.dailyPasses.map { max(0, $0 - passes(under: rule, on: now.day, relativeTo: now).count) }
    }

    /// Returns whether `pass` suspends `rule`. A pass over the limit, granted concurrently on another device or before
    /// the limit was lowered, does not.
    func lifts(_ rule: Rule, with pass: Pass, at moment: Moment) -> Bool {
        guard !rule.isStrict, rule.covers(pass.target) else { return false }
        guard rule.dailyPasses != nil else { return true }
        let sameDay = passes(under: rule, on: day(of: pass, relativeTo: moment), relativeTo: moment)
        return sameDay.count { $0.start < pass.start } < rule.dailyPasses ?? .max
    }

    private func passes(under rule: Rule, on day: Day, relativeTo moment: Moment) -> [Pass] {
        passes.filter {
            self.day(of: $0, relativeTo: moment) == day && countsPass($0, against: rule, on: day, at: moment)
        }
    }

    private func day(of pass: Pass, relativeTo moment: Moment) -> Day {
        min(moment.day, moment.calendar.moment(at: pass.start).day)
    }
}
