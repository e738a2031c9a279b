import Foundation
import OffFoundation
import OffStorage

package struct MockAttributeStore: AttributeStore {
    private let database: MockDatabase

    package init(_ database: MockDatabase) { self.database = database }

    package func loadBaseline() -> Ratings { database.records.baseline }

    package func saveBaseline(_ ratings: Ratings, at instant: Date) throws {
        try database.write { $0[BaselineRating.self].upsert(BaselineRating.all(in: ratings, at: instant)) }
    }
}
