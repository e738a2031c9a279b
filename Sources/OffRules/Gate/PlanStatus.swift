import OffFoundation

/// The current status of one rule.
package struct RuleStatus: Identifiable, Equatable, Sendable {
    package let rule: Rule
    package let reason: GateReason
    package let until: Moment?
    package let spent: UsageTotals
    /// The remaining passes, or `nil` if the rule has no `dailyPasses`.
    package let passesLeft: Int?
    /// Whether `rule` is a trial's extra rule.
    package let isTrial: Bool

    package var id: String { rule.id }

    /// Describes the status, such as "Closed until 19:00, as it is outside your hours."
    package func sentence(at now: Moment) -> String {
        GateResult(reason: reason, until: until, unblocksAt: until).sentence(at: now)
    }

    /// Returns a short status, such as "Closed until 19:00".
    package func headline(at now: Moment) -> String {
        let until = until.map { " until \($0.name(relativeTo: now))" } ?? ""
        if reason.closes { return "Closed\(until)" }
        return reason == .restDay ? "Resting today" : until.isEmpty ? "Open now" : "Open\(until)"
    }
}

/// The current status of the plan, with display text.
package struct PlanStatus: Sendable {
    /// The highest-priority reason among the rules.
    package let reason: GateReason
    /// A short status, such as "Closed until 19:00".
    package let headline: String
    package let detail: String
    package let ruleStatuses: [RuleStatus]
    let gate: Gate

    package init(gate: Gate, at now: Moment) {
        self.gate = gate
        ruleStatuses = gate.ruleStatuses(at: now)
        let closed = ruleStatuses.filter(\.reason.closes)
        let summary = gate.timeline.plan(on: now.day)?.draft.summary ?? ""
        if ruleStatuses.isEmpty {
            (reason, headline, detail) = (.notCovered, "No plan yet", "Nothing is closed.")
        } else if let quiet = gate.quietTimes.filter({ $0.isRunning(at: now.instant) }).max(by: { $0.end < $1.end }) {
            (reason, headline) = (.quietTime, "Quiet until \(quiet.endName(at: now))")
            detail = "Everything in your plan is closed, with no passes."
        } else if ruleStatuses.allSatisfy({ $0.reason == .restDay }) {
            let planBreak = gate.timeline.planBreak(on: now.day)
            (reason, headline) = (.restDay, planBreak == nil ? "A rest day" : "On a break")
            detail =
                planBreak.map { "Everything is open through \($0.through.longName)." }
                ?? "Everything is open today. \(summary)"
        } else if ruleStatuses.count == 1 {
            (reason, headline) = (
                ruleStatuses[0].reason, gate.combineRuleStatus(ruleStatuses[0], at: now).headline(at: now)
            )
            let spent: [GateReason: String] = [
                .budgetSpent: "Today’s minutes are used up. ", .opensSpent: "Today’s opens are used up. ",
            ]
            detail = spent[reason, default: ""] + summary
        } else if let trial = ruleStatuses.last, ruleStatuses.allSatisfy(ruleStatuses.isClosedByTrial) {
            (reason, headline) = (trial.reason, trial.rule.boundary == .never ? "Closed today" : "All closed now")
            detail = Trial.sentence(for: trial.rule)
        } else {
            reason = closed.map(\.reason).min() ?? .withinPlan
            let isAllClosed = ruleStatuses.allSatisfy { [ruleStatuses] in ruleStatuses.overridingRule($0) != nil }
            headline = closed.isEmpty ? "All open now" : isAllClosed ? "All closed now" : "Partly closed now"
            let relevantStatuses = ruleStatuses.filter { [ruleStatuses] in
                $0.isTrial || !ruleStatuses.isClosedByTrial($0)
            }
            let next = relevantStatuses.compactMap { rule in rule.until.map { (ruleStatus: rule, at: $0) } }.min {
                $0.at.instant < $1.at.instant
            }
            detail =
                next.map {
                    let (name, time) = ($0.ruleStatus.rule.title.quoted, $0.at.name(relativeTo: now))
                    return $0.ruleStatus.reason.closes
                        ? "Next, the rule \(name) lifts at \(time)." : "Next, the rule \(name) takes hold at \(time)."
                } ?? summary
        }
    }
}
