import OffFoundation

/// An edit that lost to a concurrent edit of the same part. It is listed until that part is saved again.
package struct PlanConflict: Identifiable, Hashable, Sendable {
    package let part: PlanPart
    /// The value that the plan has.
    package let current: PlanPartValue
    /// The value that the losing edit gave the part.
    package let other: PlanPartValue
    /// The version that made the losing edit.
    package let version: PlanSnapshot
    /// The first Day on which both edits had taken effect.
    package let effectiveFrom: Day

    package var id: String { "\(version.id) \(part)" }
}

extension PlanConflict {
    package var title: String {
        switch (part, current, other) {
        case (.name, _, _): "The plan’s name"
        case (.reason, _, _): "Your reason"
        case (.replacement, _, _): "What you do instead"
        case (_, .rule(let rule), _), (_, _, .rule(let rule)): "The rule \(rule.title.quoted)"
        case (.rule(let id), _, _): "The rule \(id.quoted)"
        }
    }
}

extension PlanPartValue {
    package var summary: String {
        switch self {
        case .text(let text): text.isEmpty ? "The text is removed." : text
        case .rule(let rule): rule.sentence
        case .removedRule: "The rule is removed."
        }
    }
}
