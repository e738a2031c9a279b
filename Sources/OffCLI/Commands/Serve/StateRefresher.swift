import Foundation
import OffApp

/// Refreshes a running server's managers when the clock advances or another process writes to the database.
@MainActor
final class StateRefresher {
    private let container: AppContainer

    init(_ container: AppContainer) { self.container = container }

    /// Advances the clock and applies pending changes. It is cheap enough to run before every request.
    func refreshIfNeeded() { container.managers.bootstrap.tick(container.managers) }

    /// Refreshes and calls `work` every second until cancelled. Polling handles system sleep and time zone changes.
    func runRefreshLoop(alongside work: () -> Void = {}) async {
        for await _ in Self.makeTickStream() {
            refreshIfNeeded()
            container.tick()
            work()
        }
    }

    /// Yields once a second. It uses a thread because libfaketime, used to test Day rollover, stops Swift timers.
    private nonisolated static func makeTickStream() -> AsyncStream<Void> {
        AsyncStream(bufferingPolicy: .bufferingNewest(1)) { ticks in
            Thread.detachNewThread {
                while true {
                    sleep(1)
                    if case .terminated = ticks.yield() { return }
                }
            }
        }
    }
}
