import Foundation
import OffFoundation

/// An interval of usage in one app. It stores no URL or title, and is identified by its field values.
package struct UsageInterval: Hashable, Sendable {
    package let day: Day
    package let app: AppOrSite
    /// Has the semantics of `Target.isFeed`.
    package let isFeed: Bool?
    package let start: Date
    package let end: Date
    /// The source: `extension`, `phone`, or the import format.
    package let source: String
    /// Whether it was estimated from point events, such as page visits, instead of measured.
    package let isEstimated: Bool

    package init(
        day: Day, app: AppOrSite, isFeed: Bool? = nil, start: Date, end: Date, source: String, isEstimated: Bool = false
    ) {
        self.day = day
        self.app = app
        self.isFeed = isFeed
        self.start = Date(milliseconds: start.milliseconds)
        self.end = Date(milliseconds: end.milliseconds)
        self.source = source
        self.isEstimated = isEstimated
    }

    package var target: Target { Target(app, isFeed: isFeed) }
    package var isFromBrowserHistory: Bool { source == "chromium" || source == "firefox" || source == "safari" }

    /// Returns the usage from `start` to `end` as intervals split at Day boundaries.
    package static func split(
        _ app: AppOrSite, isFeed: Bool? = nil, from start: Date, to end: Date, source: String,
        isEstimated: Bool = false,
        calendar: DayCalendar
    ) -> [UsageInterval] {
        var intervals: [UsageInterval] = []
        var from = calendar.moment(at: start)
        while from.instant.milliseconds < end.milliseconds {
            let dayEnd = from.nextDayStart
            intervals.append(
                UsageInterval(
                    day: from.day, app: app, isFeed: isFeed, start: from.instant, end: min(end, dayEnd.instant),
                    source: source,
                    isEstimated: isEstimated))
            from = dayEnd
        }
        return intervals
    }
}

extension UsageInterval: Identifiable {
    package struct ID: Hashable, Sendable {
        let day: Day
        let app: AppOrSite
        let start: Date
        let end: Date
        let source: String
    }

    package var id: ID { ID(day: day, app: app, start: start, end: end, source: source) }
}

extension UsageInterval: Codable {
    private enum CodingKeys: String, CodingKey {
        case day = "day"
        case app = "app"
        case feed = "feed"
        case start = "start"
        case end = "end"
        case source = "source"
        case estimated = "estimated"
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        day = try fields.decode(Day.self, forKey: .day)
        app = try fields.decode(AppOrSite.self, forKey: .app)
        isFeed = try fields.decodeIfPresent(Bool.self, forKey: .feed)
        start = try fields.decode(Date.self, forKey: .start)
        end = try fields.decode(Date.self, forKey: .end)
        source = try fields.decode(String.self, forKey: .source)
        isEstimated = try fields.decodeIfPresent(Bool.self, forKey: .estimated) ?? false
        guard start < end else { throw decoder.makeError("it must end after it starts") }
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(day, forKey: .day)
        try fields.encode(app, forKey: .app)
        try fields.encodeIfPresent(isFeed, forKey: .feed)
        try fields.encode(start, forKey: .start)
        try fields.encode(end, forKey: .end)
        try fields.encode(source, forKey: .source)
        if isEstimated { try fields.encode(true, forKey: .estimated) }
    }
}
