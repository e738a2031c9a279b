import Foundation
import Synchronization

package final class MockAnalyticsStore: AnalyticsStore {
    private let state = Mutex<(events: [AnalyticsSnapshot], lastID: Int)>(([], 0))

    package init() {}

    package func loadEvents() -> [AnalyticsSnapshot] { state.withLock { $0.events } }

    package func add(
        _ event: AnalyticsEvent, at instant: Date, delivery: AnalyticsSnapshot.DeliveryState, keeping limit: Int
    ) {
        state.withLock { state in
            state.lastID += 1
            let added = AnalyticsSnapshot(id: state.lastID, at: instant, event: event, delivery: delivery)
            state.events = Array(([added] + state.events).prefix(limit))
        }
    }

    package func updatePendingEvents(through id: Int, as delivery: AnalyticsSnapshot.DeliveryState) {
        state.withLock { state in
            state.events = state.events.map { old in
                guard old.delivery == .waiting, old.id <= id else { return old }
                return AnalyticsSnapshot(id: old.id, at: old.at, event: old.event, delivery: delivery)
            }
        }
    }

    package func removeAll() { state.withLock { $0.events = [] } }
}
