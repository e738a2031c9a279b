import OffFoundation

package protocol UrgeStore: Sendable {
    /// Returns the pauses in `days`, oldest first.
    func urges(in days: ClosedRange<Day>) throws -> [UrgeSnapshot]
    func urge(id: RecordID) throws -> UrgeSnapshot?
    func save(_ urge: UrgeSnapshot) throws
    func remove(_ urge: UrgeSnapshot) throws
}

extension Storage {
    package var urges: any UrgeStore { store(SQLiteUrgeStore.init, or: MockUrgeStore.init) }
}
