import OffFoundation
import OffStorage

package struct SQLiteCheckInStore: CheckInStore {
    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func loadCheckIns() throws -> [CheckInSnapshot] { try database.records() }
    package func checkIn(on day: Day) throws -> CheckInSnapshot? {
        try database.records(CheckInSnapshot.self, where: "day = ?", day).first
    }

    package func loadMoods(in days: ClosedRange<Day>) throws -> [MoodSnapshot] { try database.records(on: days) }

    package func updateAnswers(on day: Day, _ change: (DayAnswers) throws -> DayAnswers) throws {
        try database.transaction {
            let old = try DayAnswers(day: day, checkIn: checkIn(on: day), mood: loadMoods(in: day...day).first)
            let new = try change(old)
            try replace(old.checkIn, with: new.checkIn)
            try replace(old.mood, with: new.mood)
        }
    }

    package func containsReceipt(_ receipt: SettingSnapshot) throws -> Bool {
        try !database.records(SettingSnapshot.self, where: "key = ?", receipt.key).isEmpty
    }

    package func merge(_ answers: DayAnswers, receipt: SettingSnapshot) throws {
        try database.transaction {
            try database.save(receipt)
            if let checkIn = answers.checkIn { try database.merge(checkIn) }
            if let mood = answers.mood { try database.merge(mood) }
        }
    }

    private func replace<Record: StoredRecord>(_ old: Record?, with new: Record?) throws {
        guard old != new else { return }
        if let new { try database.save(new) } else if let old { try database.remove(old) }
    }
}
