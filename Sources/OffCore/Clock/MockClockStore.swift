import Foundation
import OffFoundation
import OffStorage

package struct MockClockStore: ClockStore {
    private let database: MockDatabase
    private let backups: any BackupStore

    package init(_ database: MockDatabase, backups: any BackupStore) {
        (self.database, self.backups) = (database, backups)
    }

    package func latestDay() -> Day? { database.days.withLock { $0.latest } }
    package func setSaveDay(_ today: Day, in zone: String) { database.days.withLock { $0.today = today } }
    package func pastZones() -> [PastZone] { [] }
    package func loadRecordsToCorrect(at now: Moment) -> Records { database.records }
    package func backUp(at instant: Date) throws -> URL {
        try backups.backUp(.beforeRemoval, to: nil, at: instant).file
    }

    package func correct(today: Day, makeChange: () throws -> RecordChange) throws {
        let change = try makeChange()
        try database.write { $0.save(change) }
        database.days.withLock { $0.latest = today }
    }
}
