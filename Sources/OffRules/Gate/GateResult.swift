import OffFoundation

/// The reason for a gate decision. If several blocking reasons apply, the first in declaration order is reported.
package enum GateReason: String, CaseIterable, Comparable, Codable, Sendable {
    case notCovered = "notCovered"
    case restDay = "restDay"
    case pass = "pass"
    case withinPlan = "withinPlan"
    case quietTime = "quietTime"
    case outsideHours = "outsideHours"
    case budgetSpent = "budgetSpent"
    case opensSpent = "opensSpent"
    case pauseFirst = "pauseFirst"

    package var decision: GateDecision {
        switch self {
        case .notCovered, .restDay, .pass, .withinPlan: .allow
        case .quietTime, .outsideHours, .budgetSpent, .opensSpent, .pauseFirst: .block
        }
    }

    /// Whether the decision is `block` for a reason other than `pauseFirst`.
    package var closes: Bool { decision == .block && self != .pauseFirst }

    package static func < (lhs: Self, rhs: Self) -> Bool { allCases.prefix { $0 != rhs }.contains(lhs) }
}

package enum GateDecision: String, Codable, Sendable {
    case allow = "allow"
    case block = "block"
}

package struct GateResult: Equatable, Sendable {
    package let reason: GateReason
    /// The evaluated target, or `nil` if the plan does not cover it.
    package var target: Target?
    /// The blocking rule, or `nil` if access is allowed or a quiet time blocks it.
    package var rule: Rule?
    /// The next moment at which the decision changes without further usage or edits.
    package var until: Moment?
    /// The moment at which the block ends, even if a pause is then still required.
    package var unblocksAt: Moment?
    /// Whether `rule` belongs to a trial.
    package var isTrial = false

    package var app: AppOrSite? { target?.app }
    package var decision: GateDecision { reason.decision }
}

extension GateResult: Encodable {
    private enum CodingKeys: String, CodingKey {
        case decision = "decision"
        case reason = "reason"
        case app = "app"
        case rule = "rule"
        case until = "until"
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(decision, forKey: .decision)
        try fields.encode(reason, forKey: .reason)
        try fields.encode(app, forKey: .app)
        try fields.encode(rule?.name, forKey: .rule)
        try fields.encode(until.map { $0.instant.rfc3339(in: $0.zone) }, forKey: .until)
    }
}

extension GateResult {
    /// Describes the result, such as "Closed until 19:00, as it is outside your hours."
    package func sentence(at now: Moment) -> String {
        let cause =
            switch reason {
            case .notCovered: "your plan does not cover it"
            case .restDay: "today is a rest day"
            case .pass: "a pass is running"
            case .withinPlan: "it is within your plan"
            case .quietTime: "a quiet time is running"
            case .outsideHours: isTrial ? "your extra rule holds" : "it is outside your hours"
            case .budgetSpent: "today's minutes are used up"
            case .opensSpent: "today's opens are used up"
            case .pauseFirst: "each open begins with a pause"
            }
        let state = reason == .pauseFirst ? "Open after a pause" : reason.closes ? "Closed" : "Open"
        let end = (decision == .allow ? until : unblocksAt).map { " until \($0.name(relativeTo: now))" } ?? ""
        return "\(state)\(end), as \(cause).\(ruleText)"
    }

    /// Returns the cause and end of the block for the pause screen, or `nil` if access is allowed.
    /// - Parameter targetName: From `Gate.formatBlockedTarget(of:address:at:)`.
    package func explanation(targetName: String?, at now: Moment) -> String? {
        guard let targetName, decision == .block else { return nil }
        let closed =
            "\(targetName) is closed\(unblocksAt.map { " until \($0.name(relativeTo: now))" } ?? (isTrial ? "" : " by your plan"))."
        return switch reason {
        case .quietTime: "This is a quiet time. \(closed)"
        case .budgetSpent: "Today’s minutes are used up. \(closed)\(ruleText)"
        case .opensSpent: "Today’s opens are used up. \(closed)\(ruleText)"
        case .pauseFirst: "You asked for a pause before \(targetName) opens.\(ruleText)"
        default: closed + ruleText
        }
    }

    private var ruleText: String {
        guard let rule, rule.name != Rule.defaultName else { return "" }
        guard !isTrial else { return " This is a stricter day of your trial." }
        return " That is your rule \(rule.name.quoted)."
    }
}
