import OffFoundation
import OffStorage

package struct MockCheckInStore: CheckInStore {
    private let database: MockDatabase

    package init(_ database: MockDatabase) { self.database = database }

    package func loadCheckIns() -> [CheckInSnapshot] { database.records.checkIns.sorted { $0.day < $1.day } }
    package func checkIn(on day: Day) -> CheckInSnapshot? { database.records.checkIns.first { $0.day == day } }

    package func loadMoods(in days: ClosedRange<Day>) -> [MoodSnapshot] { MockMoodStore(database).loadMoods(in: days) }

    package func containsReceipt(_ receipt: SettingSnapshot) -> Bool {
        database.records.settings.contains { $0.key == receipt.key }
    }

    package func merge(_ answers: DayAnswers, receipt: SettingSnapshot) throws {
        func merged<Record: StoredRecord>(_ old: Record?, _ new: Record?) throws -> Record? {
            guard let old, let new else { return old ?? new }
            return try Record(Record.kind.merge(old.copy, new.copy))
        }
        try updateAnswers(on: answers.day) {
            try DayAnswers(
                day: $0.day, checkIn: merged($0.checkIn, answers.checkIn), mood: merged($0.mood, answers.mood))
        }
        try database.write { $0.settings.upsert([receipt]) }
    }

    package func updateAnswers(on day: Day, _ change: (DayAnswers) throws -> DayAnswers) throws {
        try database.write { records in
            let (checkIn, mood) = (records.checkIns.first { $0.day == day }, records.moods.first { $0.day == day })
            let new = try change(DayAnswers(day: day, checkIn: checkIn, mood: mood))
            records.checkIns = records.checkIns.filter { $0.day != day } + [new.checkIn].compactMap(\.self)
            records.moods = records.moods.filter { $0.day != day } + [new.mood].compactMap(\.self)
        }
    }
}
