import Foundation

package protocol AttributeStore: Sendable {
    func loadBaseline() throws -> Ratings
    /// Updates the attributes that are present in `ratings`, and leaves the others unchanged.
    func saveBaseline(_ ratings: Ratings, at instant: Date) throws
}

extension Storage {
    package var attributes: any AttributeStore { store(SQLiteAttributeStore.init, or: MockAttributeStore.init) }
}
