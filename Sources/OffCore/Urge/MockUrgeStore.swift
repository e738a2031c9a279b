import OffFoundation

package struct MockUrgeStore: UrgeStore {
    private let database: MockDatabase

    package init(_ database: MockDatabase) { self.database = database }

    package func urges(in days: ClosedRange<Day>) -> [UrgeSnapshot] {
        database.records.urges.filter { days.contains($0.day) }.sorted { ($0.at, $0.id) < ($1.at, $1.id) }
    }

    package func urge(id: RecordID) -> UrgeSnapshot? { database.records.urges.first { $0.id == id } }
    package func save(_ urge: UrgeSnapshot) throws { try database.write { $0.urges.upsert([urge]) } }
    package func remove(_ urge: UrgeSnapshot) throws { try database.write { $0.urges.removeAll { $0.id == urge.id } } }
}
