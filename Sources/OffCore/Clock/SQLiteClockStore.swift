import Foundation
import OffFoundation
import OffStorage

package struct SQLiteClockStore: ClockStore {
    private let database: Database
    private let backups: any BackupStore

    package init(_ database: Database, backups: any BackupStore) { (self.database, self.backups) = (database, backups) }

    package func latestDay() throws -> Day? { try database.loadLatestDay() }
    package func setSaveDay(_ today: Day, in zone: String) { database.today = (today, zone) }
    package func pastZones() throws -> [PastZone] { try database.loadPastZones() }
    package func backUp(at instant: Date) throws -> URL {
        try backups.backUp(.beforeRemoval, to: nil, at: instant).file
    }

    package func loadRecordsToCorrect(at now: Moment) throws -> Records {
        try database.readTransaction {
            var records = try database.loadHistoryRecords(at: now)
            let future = (now.day + 1)...Day.all.upperBound
            (records.moods, records.usage, records.urges) = try (
                database.records(on: future), database.records(on: future), database.records(on: future)
            )
            return records
        }
    }

    package func correct(today: Day, makeChange: () throws -> RecordChange) throws {
        try database.transaction {
            try database.save(makeChange())
            try database.setLatestDay(today)
        }
    }
}

extension Database {
    func loadLatestDay() throws -> Day? { try value("SELECT day FROM latest_day") }
    func setLatestDay(_ day: Day) throws { try execute("REPLACE INTO latest_day VALUES (1, ?)", day) }

    func loadPastZones() throws -> [PastZone] {
        try rows("SELECT day, zone FROM past_zone ORDER BY rowid") {
            try PastZone(firstDay: $0.value(0), name: $0.value(1))
        }
    }
}
