import Observation
import OffFoundation

/// Reports the enforcement status on this device. It stores nothing.
@MainActor @Observable
package final class ProtectionManager {
    private let guards: @MainActor () -> [Protection.Guard]

    /// - Parameter guards: Evaluated on every query, so that a removed guard is never reported as active.
    package init(guards: @escaping @MainActor () -> [Protection.Guard]) { self.guards = guards }

    package func protection(at now: Moment) -> Protection { Protection(guards(), at: now) }
}
