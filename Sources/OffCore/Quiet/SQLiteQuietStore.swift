import Foundation
import OffRules
import OffStorage

package struct SQLiteQuietStore: QuietStore {
    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func quietTimes(endingAfter instant: Date) throws -> [QuietTime] {
        try database.records(where: "end_at > ?", instant)
    }

    package func save(_ quiet: QuietTime) throws { try database.save(quiet) }
}
