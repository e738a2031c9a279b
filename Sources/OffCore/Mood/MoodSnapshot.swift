import Foundation
import OffFoundation

/// A day's mood, entered in a check-in or imported from another app.
package struct MoodSnapshot: Identifiable, Hashable, Codable, Sendable {
    private static let checkInSource = "off"

    package let day: Day
    /// A value from 1 (worst) to 5. An imported value is the mean of the day's entries.
    package let value: Double
    package let source: String
    /// The modification time, or `nil` if the source export has none.
    package let updatedAt: Date?

    package init(day: Day, value: Double, source: String, updatedAt: Date? = nil) {
        self.day = day
        self.value = value
        self.source = source
        self.updatedAt = updatedAt
    }

    package init(_ mood: Mood, day: Day, updatedAt: Date) {
        self.init(day: day, value: Double(mood.rawValue), source: Self.checkInSource, updatedAt: updatedAt)
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        day = try fields.decode(Day.self, forKey: .day)
        value = try fields.decode(Double.self, forKey: .value)
        source = try fields.decode(String.self, forKey: .source)
        updatedAt = try fields.decodeIfPresent(Date.self, forKey: .updatedAt)
        guard (1...5).contains(value) else { throw decoder.makeError("a mood runs from 1 to 5, not \(value)") }
    }

    package var id: Day { day }
    /// Whether the user entered the mood in Off.
    package var isOwn: Bool { source == Self.checkInSource }
    package var nearestLevel: Mood? { Int(exactly: value.rounded()).flatMap(Mood.init(rawValue:)) }

    private enum CodingKeys: String, CodingKey {
        case day = "day"
        case value = "value"
        case source = "source"
        case updatedAt = "updatedAt"
    }
}
