import Foundation

package protocol AnalyticsStore: Sendable {
    /// Returns the events from newest to oldest.
    func loadEvents() throws -> [AnalyticsSnapshot]
    /// Inserts `event`, and deletes all but the newest `limit` events.
    func add(_ event: AnalyticsEvent, at instant: Date, delivery: AnalyticsSnapshot.DeliveryState, keeping limit: Int)
        throws
    /// Sets `delivery` on every waiting event whose id is at most `id`.
    func updatePendingEvents(through id: Int, as delivery: AnalyticsSnapshot.DeliveryState) throws
    func removeAll() throws
}

extension Storage {
    package var analytics: any AnalyticsStore { store(SQLiteAnalyticsStore.init) { _ in MockAnalyticsStore() } }
}
