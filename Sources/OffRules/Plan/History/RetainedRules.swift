import Foundation
import OffFoundation

/// The rules that were in force on this device before a sync, restore, import or undo replaced them. They stay in force
/// until their Day ends. It is a device setting, so a restore keeps it and erasing removes it.
package struct RetainedRules: Equatable, Codable, Sendable {
    package struct Entry: Equatable, Codable, Sendable {
        package let day: Day
        let id: RecordID
        let createdAt: Date
        let effectiveFrom: Day
        let name: String
        let rules: [Rule]
        let reason: String
        let replacement: String

        package init(_ plan: PlanSnapshot, rules: [Rule], day: Day) {
            (self.day, self.rules, id, createdAt) = (day, rules, plan.id, plan.createdAt)
            (effectiveFrom, name, reason, replacement) = (plan.effectiveFrom, plan.name, plan.reason, plan.replacement)
        }

        private enum CodingKeys: String, CodingKey {
            case day = "day"
            case id = "id"
            case createdAt = "createdAt"
            case effectiveFrom = "effectiveFrom"
            case name = "name"
            case rules = "rules"
            case reason = "reason"
            case replacement = "replacement"
        }
    }

    /// The first Day of the first plan ever. It outlives a restore from before that plan.
    package var firstPlanDay: Day
    /// At most one for each Day.
    package var entries: [Entry] = []

    package init(firstPlanDay: Day, entries: [Entry] = []) {
        self.firstPlanDay = firstPlanDay
        self.entries = entries
    }

    private enum CodingKeys: String, CodingKey {
        case firstPlanDay = "firstPlanDay"
        case entries = "entries"
    }
}

extension RetainedRules.Entry {
    /// Returns `plan` with every retained rule that it does not already enforce.
    func apply(to plan: PlanSnapshot?, dayStart: ClockTime) -> PlanSnapshot {
        // An imported habit's plan forbids nothing.
        let plan = plan?.source == nil ? plan : nil
        var retained = PlanDraft(name: name, reason: reason, replacement: replacement)
        retained.rules = rules
        var union = plan?.draft.retainingRules(of: retained, on: day, dayStart: dayStart) ?? retained
        if let plan, union == plan.draft { return plan }
        if union.hasRules(of: retained), union.hasDefaultName { union.name = name }
        return PlanSnapshot(union, id: id, createdAt: createdAt, effectiveFrom: effectiveFrom)
    }
}

extension PlanDraft {
    /// Marks a retained rule whose name another rule of the plan has.
    private static let retainedSuffix = " (today only)"

    /// Returns the plan with each marked rule numbered instead, so that it can stay in force after today.
    package func numberingRetainedRules() -> PlanDraft {
        var plan = self
        for rule in rules where rule.name.hasSuffix(Self.retainedSuffix) {
            let name = String(rule.name.dropLast(Self.retainedSuffix.count))
            plan.set(rule.renamed(name, beside: plan), replacing: rule.name)
        }
        return plan
    }

    /// Returns a plan that forbids on `day` all that the receiver or `other` forbids. It may exceed the plan's limits.
    package func retainingRules(of other: PlanDraft, on day: Day, dayStart: ClockTime) -> PlanDraft {
        let current = resolvedRules
        var union = self
        for (rule, resolved) in zip(other.rules, other.resolvedRules)
        where !current.contains(where: { $0.allowsNoAccess(forbiddenBy: resolved, dayStart: dayStart) }) {
            let isNameTaken = union.rule(named: rule.name) != nil
            let retainedName =
                isNameTaken
                ? rule.name.prefix(Rule.nameLimit - Self.retainedSuffix.count) + Self.retainedSuffix : rule.name
            // A window that opened on the Day before can still be running, so both weekdays count.
            let isReplaceable = current.contains {
                $0.id == rule.id
                    && (resolved.allowsNoAccess(forbiddenBy: $0, dayStart: dayStart)
                        || $0.days.isDisjoint(with: [day.weekday, (day - 1).weekday]))
            }
            union.set(
                isReplaceable ? rule : rule.renamed(retainedName, beside: union),
                replacing: isReplaceable ? rule.name : nil)
        }
        return union
    }
}
