import OffFoundation

package struct MockMoodStore: MoodStore {
    private let database: MockDatabase

    package init(_ database: MockDatabase) { self.database = database }

    package func loadMoods(in days: ClosedRange<Day>) -> [MoodSnapshot] {
        database.records.moods.filter { days.contains($0.day) }.sorted { $0.day < $1.day }
    }

    package func save(_ moods: [MoodSnapshot]) throws { try database.write { $0.moods.upsert(moods) } }
}
