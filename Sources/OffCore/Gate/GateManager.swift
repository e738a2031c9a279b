import Observation
import OffFoundation
import OffRules

/// Evaluates access for the CLI, the API, the pause and the phone.
@MainActor @Observable
package final class GateManager {
    private let source: @MainActor () -> Gate

    /// - Parameter source: Called for each evaluation, so that a saved pass or usage takes effect immediately.
    package init(source: @escaping @MainActor () -> Gate) { self.source = source }

    package var current: Gate { source() }

    package func evaluate(_ request: Gate.Request, at now: Moment) -> GateResult { current.evaluate(request, at: now) }

    package func status(at now: Moment) -> PlanStatus { PlanStatus(gate: current, at: now) }

    package func usageTotals(on day: Day) -> UsageTotals { current.usageTotals(on: day) }
}
