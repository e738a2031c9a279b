import Foundation
import OffStorage

package struct SQLiteAttributeStore: AttributeStore {
    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func loadBaseline() throws -> Ratings { Ratings(try database.records(BaselineRating.self)) }

    package func saveBaseline(_ ratings: Ratings, at instant: Date) throws {
        try database.transaction { try BaselineRating.all(in: ratings, at: instant).forEach(database.save) }
    }
}
