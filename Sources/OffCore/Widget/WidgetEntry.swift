import Foundation
import OffShield

/// The widget's content from `date`: the status on Home, assuming no further user action.
public struct WidgetEntry: Equatable, Codable, Sendable {
    public internal(set) var date: Date
    package var headline: String
    package var detail: String
    package var isClosed = false
    /// The current streak, or `nil` if there is no plan or the timeline has expired.
    package var streak: Int?
    package var isCheckedIn = false
    var day: Int?

    /// Returns a sample entry for the widget gallery.
    public static func sample(at date: Date) -> WidgetEntry {
        WidgetEntry(date: date, headline: "Closed until 19:00", detail: "Open after 19:00.", isClosed: true, streak: 12)
    }

    static func unknown(from date: Date) -> WidgetEntry {
        WidgetEntry(date: date, headline: "Open Off", detail: "That brings this up to date.")
    }

    /// The deep link that a tap opens, without the URL scheme.
    public var link: String { streak == nil || isCheckedIn ? "home" : "check-in" }

    private enum CodingKeys: String, CodingKey {
        case date = "date"
        case headline = "headline"
        case detail = "detail"
        case isClosed = "isClosed"
        case streak = "streak"
        case isCheckedIn = "isCheckedIn"
        case day = "day"
    }
}
