import OffFoundation

/// The editor state of one rule, and the resulting plan.
package struct RuleForm: Hashable, Sendable {
    /// The edited rule. Its `name` is empty while the name is derived from its apps and sites.
    package var rule: Rule
    package var sites = SiteEntry()
    package var exceptionInput = ""
    /// The rule before editing, or `nil` for a new rule.
    package let original: Rule?
    /// The plan on which the edit is based.
    package private(set) var displayed: PlanDraft

    /// Edits the rule with the same name in `plan`, or adds `rule` if there is none.
    package init(_ rule: Rule, in plan: PlanDraft) {
        self.rule = rule
        displayed = plan
        original = plan.rule(named: rule.name)
        if let original, [Rule.defaultName, makeUniqueName(for: original)].contains(original.name) {
            self.rule.name = ""
        }
    }

    package init(newRuleIn plan: PlanDraft) {
        self.init(Rule(name: ""), in: plan)
        rule.applyDefaultDailyPasses()
    }

    /// The rule to save, with a generated name if it has none.
    package var named: Rule {
        var named = rule
        if rule.id.isEmpty {
            named.name = original?.name == Rule.defaultName ? Rule.defaultName : makeUniqueName(for: rule)
        }
        return named
    }

    package var draft: PlanDraft {
        var draft = displayed
        draft.set(named, replacing: original?.name)
        return draft
    }

    package var otherRules: [Rule] { displayed.rules.filter { $0.id != original?.id } }

    /// The other rules that cover some of the same apps or sites.
    package var overlapping: [Rule] {
        guard !rule.isWholePlan else { return [] }
        return otherRules.filter { other in
            !other.isWholePlan && rule.appsAndSites.contains { other.covers(Target($0)) }
        }
    }

    /// Whether the rule covers an app that has a `suggestionsStyle`.
    package var canHideSuggestions: Bool {
        named.resolved(among: otherRules).apps.contains { $0.suggestionsStyle != nil }
    }

    /// Rebases a new rule on `latest`, so that it cannot replace a concurrently saved rule with the same name.
    package mutating func follow(_ latest: PlanDraft?) {
        if original == nil, let latest { displayed = latest }
    }

    package mutating func addExceptionInput() throws(PlanError) {
        let parsedSites = try [Site](typed: exceptionInput)
        let resolved = named.resolved(among: otherRules)
        if let uncoveredSite = parsedSites.first(where: { !resolved.overlapsCoverage($0) }) {
            throw .exceptionOutsideRule(uncoveredSite)
        }
        rule.exceptions = (rule.exceptions + parsedSites).uniqued
        exceptionInput = ""
    }

    package mutating func addPendingInput() throws(PlanError) {
        try sites.finish(in: &rule)
        try addExceptionInput()
    }

    /// Adds the pending text input and validates the plan. An error in this rule is thrown without `inRule`.
    package mutating func finish() throws(PlanError) {
        try addPendingInput()
        do {
            try draft.trimmed.validate()
        } catch {
            guard case .inRule(let ruleError) = error, ruleError.rule == named.name.trimmed else { throw error }
            throw ruleError.cause
        }
    }

    package func draftWithoutRule() throws(PlanError) -> PlanDraft {
        var draft = displayed
        try draft.removeRule(named: (original ?? named).name)
        return draft
    }

    /// Returns a name such as "Instagram and Reddit", with a numeric suffix if another rule already has it.
    private func makeUniqueName(for rule: Rule) -> String {
        let covered = rule.appsAndSites.isEmpty && !rule.isWholePlan ? "New rule" : rule.appsText
        let base = covered.count > Rule.nameLimit - 3 ? covered.prefix(Rule.nameLimit - 4) + "…" : covered
        return base.makeUniqueName(among: otherRules.map(\.title))
    }
}
