import Foundation
import OffFoundation

extension Gate {
    /// Returns the intervals from `now` on within which the gate's answers are constant, if nothing more is recorded.
    /// - Parameter times: Returns the edges of the rules in question, for the Day of a moment.
    func transitions(from now: Moment, times: @escaping (Moment) -> [ClockTime]) -> Transitions {
        let lastUsageEnds = Dictionary(usage.map { ($0.target, $0.end) }, uniquingKeysWith: max).values
        let openExpirations = (lastUsageEnds + pauseConfirmations.map(\.at)).map {
            Date(milliseconds: $0.milliseconds + UsageSpan.openGapMilliseconds + 1)
        }
        let instants = openExpirations + passes.map(end(of:)) + quietTimes.flatMap { [$0.start, $0.end] }
        return Transitions(from: now, instants: instants, times: times)
    }

    /// Returns the intervals from `now` on within which `PlanStatus` is constant. They also end at midnight, when the
    /// text "tomorrow" becomes incorrect.
    package func statusTransitions(from now: Moment) -> Transitions {
        transitions(from: now) { rules(at: $0).flatMap(\.boundary.edges) + [ClockTime(hour: 0)] }
    }
}
