import OffApp
import OffCore
import OffFoundation
import OffRules

extension Command {
    private static let planOptions = [.rule] + RuleOptions.all + [.planName, .reason, .replacement]

    static let planSet = Command(
        name: "plan set", summary: "Start the plan, or add or change one of its rules",
        details: """
            What is not given stays as it is, and the other options are applied after --preset. A change that is \
            tighter applies today; any other waits for tomorrow.

            The apps are \(SocialApp.allCases.map(\.rawValue).listed()).
            """,
        options: planOptions + [.encoding],
        examples: [
            "plan set --preset evening --apps instagram,youtube",
            "plan set --rule shorts --sites youtube.com/shorts --never --strict",
            "plan set --rule night --whole-plan --closed 23:00-04:00",
        ]
    ) { invocation in
        guard planOptions.dropFirst().contains(where: invocation.has) else {
            throw ArgumentError("Say what to set, as in: off plan set --preset evening --apps instagram")
        }
        let managers = try invocation.managers(for: [.planHistory])
        try invocation.save(invocation.edit(managers.plan.latestDraft), in: managers)
    }

    static let planRemove = Command(
        name: "plan remove", summary: "Remove a rule, from tomorrow", operands: [Operand("RULE")],
        examples: ["plan remove work"]
    ) { invocation in
        let managers = try invocation.managers(for: [.planHistory])
        guard var draft = managers.plan.latestDraft else {
            throw PlanError.noSuchRule(invocation.operands[0], among: [])
        }
        try draft.removeRule(named: invocation.operands[0])
        try invocation.save(draft, in: managers)
    }
}

extension Option {
    fileprivate static let rule = Option("rule", "NAME", help: "The rule to add or change; the first by default")
    fileprivate static let planName = Option.personal("name", help: "What the plan is called")
    fileprivate static let reason = Option.personal("reason", help: "Why you want this; every pause shows it")
    fileprivate static let replacement = Option.personal("replacement", help: "What you will do instead")
}

extension Invocation {
    /// Returns `current` with the options applied. `current` is `nil` if no plan exists yet.
    fileprivate func edit(_ current: PlanDraft?) throws -> PlanDraft {
        var draft = current ?? PlanDraft()
        let name = text(.rule) ?? draft.firstRule.name
        let existingRule = current?.rule(named: name)
        let rule = try RuleOptions(invocation: self).applied(
            to: existingRule ?? Rule(name: name), hasHours: existingRule != nil)
        if rule != existingRule {
            draft.set(rule, replacing: current == nil ? draft.firstRule.name : existingRule?.name)
        }
        draft.name = text(.planName) ?? draft.name
        draft.reason = text(.reason) ?? draft.reason
        draft.replacement = text(.replacement) ?? draft.replacement
        return draft
    }

    @MainActor
    func save(_ draft: PlanDraft, in managers: AppManagers) throws {
        let now = managers.clock.now
        let outcome = try managers.plan.outcome(of: draft, at: now)
        managers.plan.save(draft, at: now)
        try managers.plan.error.throwIfPresent()
        let day = outcome.laterDay == now.day + 1 ? "tomorrow" : outcome.laterDay.nameWithYear
        let message =
            if outcome.changesLater.isEmpty {
                "Saved. It applies from now."
            } else if outcome.changesNow.isEmpty {
                "Saved. This allows something that your plan forbids, so it waits for \(day)."
            } else {
                "Saved. It applies from now, and what is looser still waits for \(day)."
            }
        try reportPlan(of: managers, message: message)
    }
}
