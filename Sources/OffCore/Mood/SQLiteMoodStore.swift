import OffFoundation
import OffStorage

package struct SQLiteMoodStore: MoodStore {
    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func loadMoods(in days: ClosedRange<Day>) throws -> [MoodSnapshot] { try database.records(on: days) }
    package func save(_ moods: [MoodSnapshot]) throws { try database.transaction { try moods.forEach(database.save) } }
}
