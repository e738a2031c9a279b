import Foundation

/// Schedules automatic sync runs.
struct SyncSchedule {
    private static let runIntervalSeconds = 45.0
    private static let pollIntervalSeconds = 5.0
    private static let initialBackoffSeconds = 30.0
    private static let maximumBackoffSeconds = 1800.0
    private static let secondsPerDay = 86_400.0

    private var lastRun: Date?
    private var lastThoroughRun: Date?
    private var lastPoll: Date?
    private var failureCount = 0
    private var isWaitingForUser = false
    private var isUrgent = false

    func isDue(at now: Date) -> Bool {
        let backoff = min(Self.maximumBackoffSeconds, Self.initialBackoffSeconds * pow(2, Double(failureCount - 1)))
        guard !isWaitingForUser else { return false }
        return isUrgent || now.isAtLeast(failureCount == 0 ? Self.runIntervalSeconds : backoff, from: lastRun)
    }

    mutating func requestUrgentRun() { isUrgent = true }

    /// Returns the mode of a run that starts at `now`, and clears `isUrgent`. A later request applies to the next run.
    mutating func consumeNextMode(at now: Date) -> SyncMode {
        defer { isUrgent = false }
        return now.isAtLeast(Self.secondsPerDay, from: lastThoroughRun) ? .thorough : isUrgent ? .urgent : .routine
    }

    /// Returns whether to poll for pending changes at `now`. Polling is suspended during backoff.
    mutating func beginPollIfDue(at now: Date) -> Bool {
        guard failureCount == 0, now.isAtLeast(Self.pollIntervalSeconds, from: lastPoll) else { return false }
        lastPoll = now
        return true
    }

    mutating func record(_ mode: SyncMode, failure: SyncError?, at now: Date) {
        lastRun = now
        failureCount = failure == nil ? 0 : failureCount + 1
        isWaitingForUser = failure?.requiresUserAction == true
        if failure == nil && mode == .thorough { lastThoroughRun = now }
    }
}

extension Date {
    /// Compares the absolute difference, so that setting the clock back does not stop sync.
    fileprivate func isAtLeast(_ seconds: Double, from other: Date?) -> Bool {
        other.map { abs(timeIntervalSince($0)) >= seconds } ?? true
    }
}
