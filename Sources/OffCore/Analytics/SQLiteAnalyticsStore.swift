import Foundation
import OffStorage

package struct SQLiteAnalyticsStore: AnalyticsStore {
    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func loadEvents() throws -> [AnalyticsSnapshot] {
        try database.rows("SELECT id, at, name, delivery FROM analytics_event ORDER BY id DESC") { row in
            try AnalyticsSnapshot(id: row.value(0), at: row.value(1), event: row.value(2), delivery: row.value(3))
        }
    }

    package func add(
        _ event: AnalyticsEvent, at instant: Date, delivery: AnalyticsSnapshot.DeliveryState, keeping limit: Int
    ) throws {
        try database.transaction {
            try database.execute(
                "INSERT INTO analytics_event (at, name, delivery) VALUES (?, ?, ?)", instant, event, delivery)
            try database.execute("DELETE FROM analytics_event WHERE id <= last_insert_rowid() - ?", limit)
        }
    }

    package func updatePendingEvents(through id: Int, as delivery: AnalyticsSnapshot.DeliveryState) throws {
        try database.execute(
            "UPDATE analytics_event SET delivery = ? WHERE delivery = 'waiting' AND id <= ?", delivery, id)
    }

    package func removeAll() throws { try database.execute("DELETE FROM analytics_event") }
}
