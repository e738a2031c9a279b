import Foundation
import OffFoundation

/// A range of Days on which the plan is suspended.
package struct BreakSnapshot: Identifiable, Hashable, Codable, Sendable {
    package static let dayLimit = 366

    package let id: RecordID
    package let from: Day
    package let through: Day
    /// The modification time, or `nil` if the imported backup had none.
    package let updatedAt: Date?
    /// The habit tracker that it was imported from, or `nil` if the user created it.
    package var source: String?

    package init(id: RecordID = RecordID(), from: Day, through: Day, updatedAt: Date? = nil) {
        self.id = id
        self.from = from
        self.through = through
        self.updatedAt = updatedAt
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        id = try fields.decode(RecordID.self, forKey: .id)
        from = try fields.decode(Day.self, forKey: .from)
        through = try fields.decode(Day.self, forKey: .through)
        updatedAt = try fields.decodeIfPresent(Date.self, forKey: .updatedAt)
        source = try fields.decodeIfPresent(String.self, forKey: .source)
        guard from <= through else { throw decoder.makeError(PlanError.breakEndsBeforeStart.localizedDescription) }
    }

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case from = "from"
        case through = "through"
        case updatedAt = "updatedAt"
        case source = "source"
    }
}
