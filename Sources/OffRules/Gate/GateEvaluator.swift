import Foundation
import OffFoundation
import OffShield

/// Evaluates the gate for one target or one rule at any moment. It caches the applicable rules per `RuleSetKey`, which
/// makes searching ahead fast.
package final class GateEvaluator {
    package enum Subject {
        case target(Target)
        /// For a guard that cannot see URL paths. Rules with a path exception on the host are ignored.
        case host(Target)
        case rule(id: String)
        /// A resolved rule together with every rule that covers all of its apps and sites.
        case coverage(of: Rule)
    }

    struct Block {
        let reason: GateReason
        let rule: Rule
    }

    private struct ApplicableRules {
        let rules: [(rule: Rule, usage: [UsageInterval])]
        let isSubjectToQuietTime: Bool
    }

    /// The maximum number of Days to search for `until`.
    private static let maximumLookaheadDays = 800

    private let gate: Gate
    private let subject: Subject
    private let target: Target?
    private let passes: [(pass: Pass, end: Date)]
    private var applicableRulesCache: [Gate.RuleSetKey: ApplicableRules] = [:]
    private var ruleSetKeys: [Day: Gate.RuleSetKey] = [:]

    package init(_ gate: Gate, about subject: Subject) {
        let target: Target? =
            switch subject {
            case .target(let target), .host(let target): target
            case .rule, .coverage: nil
            }
        self.gate = gate
        self.subject = subject
        self.target = target
        passes = gate.passes.filter { $0.target.app.owner == target?.app.owner }.map { ($0, gate.end(of: $0)) }
    }

    func evaluate(at now: Moment) -> GateResult {
        let (reason, rule) = evaluateAccess(at: now)
        let until = firstMoment(after: now) { $0.decision != reason.decision }
        let hasPauseFirst = applicableRulesCache.values.contains { $0.rules.contains(where: \.rule.pausesFirst) }
        let lifts = reason.closes && hasPauseFirst ? firstMoment(after: now) { !$0.closes } : until
        return GateResult(
            reason: reason, target: reason == .notCovered ? nil : target, rule: rule, until: until,
            unblocksAt: reason.closes ? lifts : nil, isTrial: rule != nil && rule?.id == gate.trialRule(on: now.day)?.id
        )
    }

    /// Returns the reason at `moment`. If several rules block, it returns the reason with the highest priority.
    package func evaluateAccess(at moment: Moment) -> (reason: GateReason, rule: Rule?) {
        let applicable = findApplicableRules(at: moment)
        if isQuiet(applicable, at: moment) { return (.quietTime, nil) }
        guard !applicable.rules.isEmpty else { return (.notCovered, nil) }
        guard applicable.rules.contains(where: { $0.rule.hours(at: moment) != .rest }) else { return (.restDay, nil) }
        if let block = blocks(at: moment).min(by: { $0.reason < $1.reason }) { return (block.reason, block.rule) }
        return (runningPasses(at: moment).isEmpty ? .withinPlan : .pass, nil)
    }

    func bypassOptions(at now: Moment) -> BypassOptions {
        let reason = evaluateAccess(at: now).reason
        guard reason != .quietTime else { return .quietTime }
        guard reason.closes else {
            return reason == .pauseFirst ? .confirmPause : reason == .notCovered ? .notCovered : .open
        }
        let rules = blocks(at: now).filter(\.reason.closes).map(\.rule)
        if let strict = rules.first(where: \.isStrict) { return .strict(strict) }
        if let spent = rules.first(where: { gate.passesLeft(under: $0, at: now) == 0 }) { return .noPassesLeft(spent) }
        return .pass(left: rules.compactMap { gate.passesLeft(under: $0, at: now) }.min())
    }

    private func blocks(at moment: Moment) -> [Block] {
        let passes = runningPasses(at: moment)
        return findApplicableRules(at: moment).rules.compactMap { rule, usage in
            guard let reason = findBlockReason(under: rule, usage: usage, at: moment) else { return nil }
            let isLifted = passes.contains {
                reason.isLifted(byPassThatLiftsRule: gate.lifts(rule, with: $0, at: moment))
            }
            return isLifted ? nil : Block(reason: GateReason(reason), rule: rule)
        }
    }

    private func findBlockReason(under rule: Rule, usage: [UsageInterval], at moment: Moment) -> BlockReason? {
        lazy var totals = UsageTotals(on: moment.day, of: usage)
        func isRecent(_ app: AppOrSite, from start: Date, to end: Date) -> Bool {
            start <= moment.instant && moment.instant.milliseconds - end.milliseconds <= UsageSpan.openGapMilliseconds
                && (target == nil || app.owner == target?.app.owner)
        }
        func isNewOpen() -> Bool { !usage.contains { isRecent($0.app, from: $0.start, to: $0.end) } }
        func hasConfirmedPause() -> Bool {
            gate.pauseConfirmations.contains {
                isRecent($0.target.app, from: $0.at, to: $0.at) && rule.covers($0.target)
            }
        }
        return evaluateRule(
            hours: rule.hours(at: moment),
            isBudgetSpent: rule.dailyMinutes.map {
                totals.minutes + gate.minutesReached.minutes(under: rule, on: moment.day) >= Double($0)
            } ?? false,
            areOpensSpent: rule.dailyOpens.map { totals.opens >= $0 && isNewOpen() } ?? false,
            needsPause: rule.pausesFirst && target != nil && isNewOpen() && !hasConfirmedPause())
    }

    private func runningPasses(at moment: Moment) -> [Pass] {
        passes.filter { $0.pass.start <= moment.instant && moment.instant < $0.end }.map(\.pass)
    }

    private func isQuiet(_ applicable: ApplicableRules, at moment: Moment) -> Bool {
        applicable.isSubjectToQuietTime && gate.quietTimes.contains { $0.isRunning(at: moment.instant) }
    }

    private func firstMoment(after now: Moment, where predicate: (GateReason) -> Bool) -> Moment? {
        let lastDay = min(
            lastDisclosedDay(at: now) ?? gate.steadyStateDay(after: now), now.day + Self.maximumLookaheadDays)
        let transitions = gate.transitions(from: now) { [self] in
            findApplicableRules(at: $0).rules.flatMap(\.rule.boundary.edges)
        }
        for (_, moment) in transitions {
            guard moment.day <= lastDay else { break }
            if predicate(evaluateAccess(at: moment).reason) { return moment }
        }
        return nil
    }

    /// Returns `nil` unless a trial's rule applies to the subject.
    private func lastDisclosedDay(at now: Moment) -> Day? {
        guard gate.trials.rules(from: now.day, in: gate.timeline).contains(where: isApplicable) else { return nil }
        return gate.firstBlindedDay(at: now).map { $0 - 1 }
    }

    private func isApplicable(_ rule: Rule) -> Bool {
        switch subject {
        case .target(let target): rule.covers(target)
        case .host(let target): rule.covers(target) && !rule.hasPathException(in: target.app)
        case .rule(let id): rule.id == id
        case .coverage(let covered): rule.id == covered.id || rule.coversTargets(of: covered)
        }
    }

    private func findApplicableRules(at moment: Moment) -> ApplicableRules {
        let ruleSetKey = ruleSetKeys[moment.day] ?? gate.ruleSetKey(of: moment)
        ruleSetKeys[moment.day] = ruleSetKey
        if let cached = applicableRulesCache[ruleSetKey] { return cached }
        let rules = gate.rules(at: moment).filter(isApplicable)
        let applicable = ApplicableRules(
            rules: rules.map { ($0, $0.hasLimit || $0.pausesFirst ? gate.usage.covered(by: $0) : []) },
            isSubjectToQuietTime: !gate.quietTimes.isEmpty
                && target.flatMap { gate.allTargetsRule(at: moment)?.covers($0) } == true)
        applicableRulesCache[ruleSetKey] = applicable
        return applicable
    }
}

extension GateReason {
    fileprivate init(_ reason: BlockReason) {
        self =
            switch reason {
            case .quietTime: .quietTime
            case .outsideHours: .outsideHours
            case .budgetSpent: .budgetSpent
            case .opensSpent: .opensSpent
            case .pauseFirst: .pauseFirst
            }
    }
}
