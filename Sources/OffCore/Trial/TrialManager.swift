import Foundation
import Observation
import OffFoundation
import OffRules
import OffStorage

/// Starts and stops trials. `StatsManager` computes their results.
@MainActor @Observable
package final class TrialManager {
    package private(set) var trials = Trials()
    package private(set) var error: TrialError?

    private let store: any TrialStore

    package init(store: any TrialStore) { self.store = store }

    package var observedData: [ChangeSource] { [.records(Trial.self)] }

    package func load() {
        error = .catching { trials = Trials(try store.trials()) }
    }

    /// Creates a trial that starts tomorrow.
    @discardableResult
    package func start(
        _ rule: Rule = Trial.standardRule, measure: TrialMeasure = .wellbeing, length: Trial.Length = .eightWeeks,
        plans: PlanTimeline, at now: Moment
    ) -> Bool {
        performChange {
            try store.save(trials.makeTrial(rule, measure: measure, length: length, plans: plans, at: now))
        }
    }

    /// Stops the running trial from tomorrow, like any loosening. On its last Day this has no effect.
    @discardableResult
    package func stop(at now: Moment) -> Bool {
        performChange {
            guard let trial = trials.running(at: now) else { throw TrialError.noTrial }
            try trials.makeStopRecords(for: trial, at: now).forEach(store.save)
        }
    }

    /// Reloads before and after `write`, because another process may have started or stopped a trial.
    private func performChange(_ write: () throws -> Void) -> Bool {
        error = .catching {
            try store.transaction {
                trials = Trials(try store.trials())
                try write()
            }
            trials = Trials(try store.trials())
        }
        return error == nil
    }
}
