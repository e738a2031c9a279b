import OffFoundation

package protocol MoodStore: Sendable {
    /// Returns the moods in `days` from oldest to newest.
    func loadMoods(in days: ClosedRange<Day>) throws -> [MoodSnapshot]
    func save(_ moods: [MoodSnapshot]) throws
}

extension Storage {
    package var moods: any MoodStore { store(SQLiteMoodStore.init, or: MockMoodStore.init) }
}
