/// The state that a rule's weekdays and hours give at one moment.
package enum Hours: String, CaseIterable, Codable, Sendable {
    /// The rule does not apply, so its limits do not either.
    case rest = "rest"
    /// Allowed within the limits.
    case open = "open"
    case closed = "closed"
}

/// Why access is blocked. Of several reasons, the one that is declared first is reported.
package enum BlockReason: Comparable, Sendable {
    case quietTime, outsideHours, budgetSpent, opensSpent, pauseFirst

    /// Whether a running pass removes this block. Every pass satisfies `pauseFirst`, because granting it took a pause.
    package func isLifted(byPassThatLiftsRule liftsRule: @autoclosure () -> Bool) -> Bool {
        self == .pauseFirst || (self != .quietTime && liftsRule())
    }
}

/// Returns why one rule blocks, or `nil` if it does not. The gate, the shields, pass counts and past Days all decide
/// here. It is in this module because the iPhone's extensions link no other. Each condition is evaluated only if needed.
/// - Parameters:
///   - isBudgetSpent: Whether the rule's minutes are used up.
///   - areOpensSpent: Whether this access is a new open beyond the rule's limit.
///   - needsPause: Whether this access is a new open that has not had the pause that the rule requires.
package func evaluateRule(
    hours: Hours, isBudgetSpent: @autoclosure () -> Bool, areOpensSpent: @autoclosure () -> Bool,
    needsPause: @autoclosure () -> Bool = false
) -> BlockReason? {
    switch hours {
    case .rest: nil
    case .closed: .outsideHours
    case .open: isBudgetSpent() ? .budgetSpent : areOpensSpent() ? .opensSpent : needsPause() ? .pauseFirst : nil
    }
}
