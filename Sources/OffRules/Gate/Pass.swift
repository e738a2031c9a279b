import Foundation

/// A short interval in which a blocked app is allowed.
package struct Pass: Hashable, Sendable {
    /// The available pass durations, in minutes.
    package static let lengths = [5, 10, 15]

    /// The pass suspends the rules that cover this target, throughout the same app.
    package let target: Target
    package let start: Date
    package let end: Date

    package init(target: Target, start: Date, end: Date) {
        self.target = target
        self.start = start
        self.end = end
    }

    package func isRunning(at instant: Date) -> Bool { start <= instant && instant < end }

    /// Returns the delay before a pass: 10 seconds, doubled for each of `count` earlier passes, up to 60.
    package static func wait(afterEarlierPasses count: Int) -> TimeInterval {
        TimeInterval(min(60, 10 << min(count, 3)))
    }
}

/// The user's confirmation of an open that required a pause first.
package struct PauseConfirmation: Hashable, Sendable {
    package static let wait: TimeInterval = 5

    package let target: Target
    package let at: Date

    package init(target: Target, at: Date) {
        self.target = target
        self.at = at
    }
}

/// The user's options for accessing a target at a moment.
package enum BypassOptions: Equatable, Sendable {
    case notCovered
    /// No rule blocks the target.
    case open
    /// The target is allowed after a pause.
    case confirmPause
    /// A pass is available. `left` includes it, and is `nil` if passes are unlimited.
    case pass(left: Int?)
    case strict(Rule)
    case noPassesLeft(Rule)
    case quietTime

    package var offersPass: Bool {
        if case .pass = self { true } else { false }
    }
}
