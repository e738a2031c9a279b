import OffFoundation
import OffStorage

package struct SQLiteUrgeStore: UrgeStore {
    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func urges(in days: ClosedRange<Day>) throws -> [UrgeSnapshot] { try database.records(on: days) }
    package func urge(id: RecordID) throws -> UrgeSnapshot? {
        try database.records(UrgeSnapshot.self, where: "id = ?", id).first
    }
    package func save(_ urge: UrgeSnapshot) throws { try database.save(urge) }
    package func remove(_ urge: UrgeSnapshot) throws { try database.remove(urge) }
}
