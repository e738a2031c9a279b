import Foundation
import OffFoundation
import OffRules

package struct MockQuietStore: QuietStore {
    private let database: MockDatabase

    package init(_ database: MockDatabase) { self.database = database }

    package func quietTimes(endingAfter instant: Date) -> [QuietTime] {
        database.records.quietTimes.filter { $0.end > instant }.sorted { ($0.start, $0.id) < ($1.start, $1.id) }
    }

    package func save(_ quiet: QuietTime) throws { try database.write { $0.quietTimes.upsert([quiet]) } }
}
