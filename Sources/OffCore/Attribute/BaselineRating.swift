import Foundation
import OffFoundation
import OffRules
import OffStorage

/// The user's initial rating of one attribute.
package struct BaselineRating: StoredRecord {
    /// The earliest record wins a merge, because scores start from the baseline and a second device must not replace
    /// it.
    package static let kind = RecordKind(
        Self.self, table: "baseline", columns: "attribute rating updated_at", key: "attribute", jsonName: "baseline",
        noun: "baseline rating", merge: .earliest)

    package let id: Attribute
    package let rating: Int
    package let changedAt: Date?

    static func all(in ratings: Ratings, at instant: Date) -> [BaselineRating] {
        Attribute.allCases.compactMap { attribute in
            ratings[attribute].map { BaselineRating(id: attribute, rating: $0.rawValue, changedAt: instant) }
        }
    }

    package var values: [(any CellValue)?] { [id, rating, changedAt] }

    package func canBeImported(into existing: Records) -> Bool { existing.baseline[id] == nil }

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case rating = "rating"
        case changedAt = "changedAt"
    }
}

extension BaselineRating: CustomExportable {
    package static let memberNames = ["baseline"]

    package init(row: RecordRow) throws {
        try self.init(id: row.value(0), rating: (row.value(1) as AttributeRating).rawValue, changedAt: row.value(2))
    }

    package static func members(for records: [BaselineRating], today: Day) -> [any Encodable] { [Ratings(records)] }

    package static func records(in json: Data, ofMember name: String, at instant: Date) throws -> [BaselineRating] {
        all(in: try JSONDecoder.off().decode(Ratings?.self, from: json) ?? Ratings(), at: instant)
    }
}

extension Ratings {
    init(_ baseline: [BaselineRating]) {
        self.init()
        for record in baseline { self[record.id] = AttributeRating(rawValue: record.rating) }
    }
}

extension Records {
    package var baseline: Ratings {
        get { Ratings(self[BaselineRating.self]) }
        set { self[BaselineRating.self] = BaselineRating.all(in: newValue, at: Date(milliseconds: 0)) }
    }
}
