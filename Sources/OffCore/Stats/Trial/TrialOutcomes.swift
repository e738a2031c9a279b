import OffFoundation
import OffRules

/// The lazily computed outcome of each trial.
@MainActor
final class TrialOutcomes {
    private let trials: Trials
    private let dayHistory: DayHistory
    private let usage: [UsageInterval]
    private let now: Moment

    /// - Parameter usage: The usage around the latest trial. Earlier outcomes omit usage.
    init(_ trials: Trials, dayHistory: DayHistory, usage: [UsageInterval], at now: Moment) {
        (self.trials, self.dayHistory, self.usage, self.now) = (trials, dayHistory, usage, now)
    }

    private(set) lazy var latest = trials.latest(at: now).map {
        TrialOutcome($0, dayHistory: dayHistory, usage: usage, at: now)
    }

    /// The outcomes of the earlier finished trials, newest first.
    private(set) lazy var earlier = trials.effective.reversed()
        .filter { $0 != trials.latest(at: now) && $0.state(at: now) == .finished }
        .map { TrialOutcome($0, dayHistory: dayHistory, at: now) }
}
