import OffFoundation

/// The difference between two drafts. It can be applied to a version other than its base, such as today's plan while a
/// change is pending, or a concurrently saved one.
struct PlanEdit {
    private let before: PlanDraft
    private let after: PlanDraft

    init(from before: PlanDraft, to after: PlanDraft) {
        self.before = before
        self.after = after
    }

    /// Returns `plan` with the whole edit applied.
    func applied(to plan: PlanDraft) -> PlanDraft {
        guard plan != before else { return after }
        var result = applyingTextChanges(plan)
        for (old, new) in pairs where old != new {
            result.set(
                applyEdit(plan.rule(named: old?.name ?? new.name), from: old, to: new), replacing: (old ?? new).name)
        }
        let retainedIDs = Set(pairs.compactMap(\.old?.id) + after.rules.map(\.id))
        result.rules.removeAll { before.rule(named: $0.name) != nil && !retainedIDs.contains($0.id) }
        return result
    }

    /// Returns `plan` with the text changes, and with each rule change that makes its rule tighter.
    func tightening(_ plan: PlanDraft, dayStart: ClockTime) -> PlanDraft {
        var result = applyingTextChanges(plan)
        if after.hasDefaultName, !plan.hasDefaultName { result.name = plan.name }
        for (old, new) in pairs where old != new {
            guard let current = plan.rule(named: old?.name ?? new.name) else {
                result.setIfValid(new, replacing: nil)
                continue
            }
            var renamed = current
            renamed.name = new.name
            let currentResolved = current.resolved(among: result.rules)
            let others = result.rules.filter { $0.id != current.id }
            let tighter = [new, applyEdit(current, from: old, to: new)].first {
                $0.resolved(among: others).allowsNoAccess(forbiddenBy: currentResolved, dayStart: dayStart)
            }
            result.setIfValid(
                tighter.flatMap { $0.isEquivalent(renamed) ? nil : $0 } ?? renamed, replacing: current.name)
        }
        return result
    }

    /// Applies changes to the name, reason and replacement. A default name is derived from the hours instead.
    func applyingTextChanges(_ plan: PlanDraft) -> PlanDraft {
        var result = plan
        if after.name != before.name, !(after.hasDefaultName && plan.hasDefaultName) { result.name = after.name }
        if after.reason != before.reason { result.reason = after.reason }
        if after.replacement != before.replacement { result.replacement = after.replacement }
        return result
    }

    /// Each new rule with its previous version. A rule at the index of a removed rule is treated as a rename.
    var pairs: [(old: Rule?, new: Rule)] {
        let old = before.rules
        return after.rules.enumerated().map { index, new in
            let isRenamed = old.count == after.rules.count && after.rule(named: old[index].name) == nil
            return (before.rule(named: new.name) ?? (isRenamed ? old[index] : nil), new)
        }
    }

    private func applyEdit(_ current: Rule?, from old: Rule?, to new: Rule) -> Rule {
        guard var rule = current, let old else { return new }
        func applyFields<Value: Equatable>(_ fields: WritableKeyPath<Rule, Value>...) {
            for field in fields where old[keyPath: field] != new[keyPath: field] {
                rule[keyPath: field] = new[keyPath: field]
            }
        }
        func merged<Element: Hashable>(_ list: (Rule) -> [Element]) -> [Element] {
            let (oldElements, newElements) = (Set(list(old)), Set(list(new)))
            return
                (list(rule).filter { newElements.contains($0) || !oldElements.contains($0) }
                + list(new).filter { !oldElements.contains($0) })
                .uniqued
        }
        applyFields(\.name)
        applyFields(\.boundary)
        applyFields(\.dailyMinutes, \.dailyOpens, \.dailyPasses)
        applyFields(\.isWholePlan, \.isStrict, \.pausesFirst, \.hidesSuggestions)
        rule.apps = merged(\.apps)
        rule.feedsOnly = merged(\.feedsOnly).filter(rule.apps.contains)
        rule.sites = merged(\.sites)
        rule.exceptions = merged(\.exceptions)
        rule.days = Set(merged { Array($0.days) })
        return rule
    }
}

extension PlanDraft {
    /// Sets `rule` only if the result is valid. While a removal is pending, today's plan may be at a size limit.
    fileprivate mutating func setIfValid(_ rule: Rule, replacing name: String?) {
        var changed = self
        changed.set(rule, replacing: name)
        if changed.rules != rules, (try? changed.validate()) != nil { self = changed }
    }
}
