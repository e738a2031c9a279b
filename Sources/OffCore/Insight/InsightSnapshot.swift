import Foundation
import OffFoundation

/// The stored text of one week's insight.
package struct InsightSnapshot: Identifiable, Hashable, Codable, Sendable {
    /// The week's Monday.
    package let week: Day
    package let text: String
    /// The name of the model that generated the text, or `off` for built-in text.
    package let generatedBy: String
    /// The modification time, or `nil` if the source backup has none.
    package let updatedAt: Date?

    package init(week: Day, text: String, generatedBy: String, updatedAt: Date? = nil) {
        self.week = week
        self.text = text
        self.generatedBy = generatedBy
        self.updatedAt = updatedAt
    }

    package var id: Day { week }

    private enum CodingKeys: String, CodingKey {
        case week = "week"
        case text = "text"
        case generatedBy = "wordedBy"
        case updatedAt = "updatedAt"
    }
}
