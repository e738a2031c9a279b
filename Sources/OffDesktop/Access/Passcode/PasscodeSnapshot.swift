import Foundation

/// The passcode hash, with the number of failed attempts since the last successful one.
package struct PasscodeSnapshot: Hashable, Sendable {
    package static let lengths = 4...128
    private static let attemptsBeforeDelay = 5

    let hash: String
    var failures = 0
    var lastFailureAt: Date?

    /// Returns the seconds until the next attempt is allowed: 30 after the fifth failure, doubling up to 3,600.
    func remainingDelaySeconds(at now: Date) -> Int {
        guard failures >= Self.attemptsBeforeDelay, let lastFailureAt else { return 0 }
        let delay = min(3600, 30 << min(failures - Self.attemptsBeforeDelay, 7))
        return max(0, delay - Int(max(0, now.timeIntervalSince(lastFailureAt))))
    }
}
