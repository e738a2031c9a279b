import Foundation
import OffFoundation

/// The effect of saving an edit. Each rule's tightening applies immediately, and its loosening tomorrow.
package struct PlanOutcome: Equatable, Sendable {
    package enum RuleChange: Hashable, Sendable {
        case added(Rule)
        case changed(Rule)
        case removed(Rule)
    }

    /// The changes to the active plan that apply immediately.
    package private(set) var changesNow: [RuleChange] = []
    /// The changes that apply on `laterDay`, including earlier pending edits.
    package private(set) var changesLater: [RuleChange] = []
    /// The Day after `furthestDay`, which is tomorrow unless the clock is behind.
    package let laterDay: Day

    /// The versions to save: new ones, and pending ones that the edit supersedes.
    package private(set) var changedVersions: [PlanSnapshot] = []

    /// - Parameter base: The plan that the person started from, if it may no longer be the latest.
    package init(saving draft: PlanDraft, editedFrom base: PlanDraft? = nil, in timeline: PlanTimeline, at now: Moment)
        throws(PlanError)
    {
        let today = now.furthestDay
        let draft = draft.trimmed
        try draft.validate()
        laterDay = today + 1
        if let first = timeline.firstOwnPlan, first.effectiveFrom > today + 1 {
            throw .clockBehind(first.effectiveFrom)
        }
        let latest = timeline.latestDraft(at: now)
        let requested = latest.map { PlanEdit(from: base ?? $0, to: draft).applied(to: $0) } ?? draft
        try requested.validate()

        var writer = PlanVersionWriter(timeline, at: now)
        var immediate = requested
        if let latest, let current = writer.resolveOwnPlan(on: today) {
            if !timeline.isFirstDay(today) {
                immediate = PlanEdit(from: latest, to: requested).tightening(current, dayStart: now.dayStart)
            }
            if immediate.hasRules(of: requested) {
                immediate = current.hasRules(of: requested) ? requested.with(current.rules) : requested
            }
            let editedParts = latest.findChangedParts(in: requested) + current.findChangedParts(in: immediate)
            if !editedParts.isEmpty { writer.supersedePendingVersions(editing: editedParts) }
        }
        writer.write(immediate, on: today)
        for day in laterDay...(today + 2) {
            writer.write(immediate.hasRules(of: requested) ? immediate : requested, on: day)
        }
        changedVersions = writer.changedVersions

        let enforced = timeline.applying(changedVersions, at: now).plan(on: today)?.draft ?? immediate
        changesNow =
            latest.map { Self.changes(from: timeline.plan(on: today)?.draft ?? $0, to: enforced) }
            ?? enforced.rules.map(RuleChange.added)
        changesLater = Self.changes(from: enforced, to: requested)
    }

    /// Returns the rule changes from `old` to `new`.
    package static func changes(from old: PlanDraft, to new: PlanDraft) -> [RuleChange] {
        let pairs = PlanEdit(from: old, to: new).pairs
        let kept = pairs.compactMap { before, rule -> RuleChange? in
            guard let before else { return .added(rule) }
            return before.isEquivalent(rule) ? nil : .changed(rule)
        }
        return kept + old.rules.filter { !pairs.map(\.old).contains($0) }.map(RuleChange.removed)
    }
}

extension PlanOutcome.RuleChange {
    package var rule: Rule {
        switch self {
        case .added(let rule), .changed(let rule), .removed(let rule): rule
        }
    }

    /// A description of the change, such as "New rule: TikTok is closed, every day."
    package var sentence: String {
        switch self {
        case .added(let rule): "New rule: \(rule.sentence)"
        case .changed(let rule): rule.sentence
        case .removed(let rule): "The rule \(rule.title.quoted) ends."
        }
    }
}

extension PlanDraft {
    fileprivate func with(_ rules: [Rule]) -> PlanDraft {
        var draft = self
        draft.rules = rules
        return draft
    }
}
