import Foundation
import OffFoundation

/// The effective state of a rule's targets, including the effects of quiet times and other rules.
package struct RuleState: Equatable, Sendable {
    package let isClosed: Bool
    /// The display text, such as "Closed until 19:00".
    package let text: String
}

extension PlanStatus {
    package func state(of ruleStatus: RuleStatus, at now: Moment) -> RuleState {
        if !ruleStatus.isTrial, ruleStatuses.isClosedByTrial(ruleStatus) {
            return RuleState(isClosed: true, text: "Closed by your trial")
        }
        let combined = combineRuleStatus(ruleStatus, at: now)
        if ruleStatus.reason.closes { return RuleState(isClosed: true, text: combined.headline(at: now)) }
        if reason == .quietTime { return RuleState(isClosed: true, text: "Closed for quiet time") }
        guard let other = ruleStatuses.overridingRule(ruleStatus) else {
            let remaining = combined.formatRemainingMinutes(sharedWith: ruleStatuses.findCovering(ruleStatus), at: now)
            return RuleState(isClosed: false, text: remaining ?? combined.headline(at: now))
        }
        return RuleState(isClosed: true, text: "Closed by \(other.title.quoted)")
    }

    /// See `Gate.combineRuleStatus(_:at:)`.
    package func combineRuleStatus(_ ruleStatus: RuleStatus, at now: Moment) -> RuleStatus {
        gate.combineRuleStatus(ruleStatus, at: now)
    }
}

extension Gate {
    /// `ruleStatus` with the time at which its apps actually open or close, given every rule that covers all of them.
    /// Like `ruleStatuses(at:)`, it ignores passes and quiet times.
    func combineRuleStatus(_ ruleStatus: RuleStatus, at now: Moment) -> RuleStatus {
        var rulesOnly = self
        (rulesOnly.passes, rulesOnly.quietTimes) = ([], [])
        let rule = ruleStatus.rule.resolved(among: timeline.plan(on: now.day)?.rules ?? [])
        let answer = GateEvaluator(rulesOnly, about: .coverage(of: rule)).evaluate(at: now)
        guard answer.reason.closes == ruleStatus.reason.closes else { return ruleStatus }
        return RuleStatus(
            rule: ruleStatus.rule, reason: ruleStatus.reason, until: answer.until, spent: ruleStatus.spent,
            passesLeft: ruleStatus.passesLeft, isTrial: ruleStatus.isTrial)
    }
}

extension [RuleStatus] {
    /// Returns whether a trial's rule currently blocks all targets of `ruleStatus.rule`.
    package func isClosedByTrial(_ ruleStatus: RuleStatus) -> Bool {
        guard let trial = last, trial.isTrial, trial.reason.closes else { return false }
        let plan = dropLast().map(\.rule)
        return trial.rule.resolved(among: plan).coversTargets(of: ruleStatus.rule.resolved(among: plan))
    }

    /// Returns a rule that currently blocks all targets of `ruleStatus.rule`.
    func overridingRule(_ ruleStatus: RuleStatus) -> Rule? {
        findCovering(ruleStatus).first(where: \.reason.closes)?.rule
    }

    /// The standings whose rule covers all that `ruleStatus`'s rule covers, including `ruleStatus`.
    func findCovering(_ ruleStatus: RuleStatus) -> [RuleStatus] {
        let rules = filter { !$0.isTrial }.map(\.rule)
        let resolvedRule = ruleStatus.rule.resolved(among: rules)
        return filter { $0.id == ruleStatus.id || $0.rule.resolved(among: rules).coversTargets(of: resolvedRule) }
    }
}

extension RuleStatus {
    private var remainingMinutes: Double? {
        reason == .restDay ? nil : rule.dailyMinutes.map { Double($0) - spent.minutes }
    }

    /// "33 minutes left" for the lowest limit in `covering`, if this rule has a limit and that ends before `until`.
    fileprivate func formatRemainingMinutes(sharedWith covering: [RuleStatus], at now: Moment) -> String? {
        guard remainingMinutes != nil, let remainingMinutes = covering.compactMap(\.remainingMinutes).min() else {
            return nil
        }
        guard until.map({ $0.instant.timeIntervalSince(now.instant) > remainingMinutes * 60 }) ?? true else {
            return nil
        }
        return "\(Int(remainingMinutes.rounded(.up)).counting("minute")) left"
    }

    /// The used and allowed passes. It is `nil` until one is used, because showing unused passes encourages using them.
    package var passUsage: (used: Int, limit: Int)? {
        guard let limit = rule.dailyPasses, let passesLeft, passesLeft < limit, !rule.isStrict else { return nil }
        return (limit - passesLeft, limit)
    }

    /// Whether the rule has a limit to display today.
    package var isCounting: Bool { reason != .restDay && (rule.hasLimit || passUsage != nil) }
}
