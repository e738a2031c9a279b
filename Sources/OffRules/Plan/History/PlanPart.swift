import OffFoundation

/// The unit of a plan merge: one rule, or one of the plan's texts.
package enum PlanPart: Hashable, Sendable {
    case name
    case reason
    case replacement
    /// The associated value is `Rule.id`.
    case rule(String)
}

extension PlanPart: TextCodable {
    package static let expectedText = "name, reason, replacement or rule:NAME"
    private static let rulePrefix = "rule:"

    package init?(_ text: String) {
        switch text {
        case "name": self = .name
        case "reason": self = .reason
        case "replacement": self = .replacement
        case _ where text.hasPrefix(Self.rulePrefix): self = .rule(String(text.dropFirst(Self.rulePrefix.count)))
        default: return nil
        }
    }

    package var description: String {
        switch self {
        case .name: "name"
        case .reason: "reason"
        case .replacement: "replacement"
        case .rule(let id): Self.rulePrefix + id
        }
    }
}

/// The content of one `PlanPart` in one plan version.
package enum PlanPartValue: Hashable, Sendable {
    case text(String)
    case rule(Rule)
    /// The plan has no rule with this id.
    case removedRule
}

extension PlanDraft {
    package var parts: [PlanPart] { [.name, .reason, .replacement] + rules.map { .rule($0.id) } }

    package subscript(part: PlanPart) -> PlanPartValue {
        switch part {
        case .name: .text(name)
        case .reason: .text(reason)
        case .replacement: .text(replacement)
        case .rule(let id): rule(named: id).map(PlanPartValue.rule) ?? .removedRule
        }
    }

    /// Returns a copy in which `part` has `value`. Removing the only rule has no effect.
    package func replacing(_ part: PlanPart, with value: PlanPartValue) -> PlanDraft {
        var draft = self
        switch (part, value) {
        case (.name, .text(let text)): draft.name = text
        case (.reason, .text(let text)): draft.reason = text
        case (.replacement, .text(let text)): draft.replacement = text
        case (.rule(let id), .rule(let rule)): draft.set(rule, replacing: id)
        case (.rule(let id), .removedRule): try? draft.removeRule(named: id)
        default: break
        }
        return draft
    }

    /// Returns the parts whose value differs in `other`, including the rules that only one of the two has.
    package func findChangedParts(in other: PlanDraft) -> [PlanPart] {
        (parts + other.parts).uniqued.filter { self[$0] != other[$0] }
    }
}
