import Foundation
import OffFoundation
import OffRules
import OffStorage

/// The usage that a browser or phone reported, before validation.
package struct UsageReport: Decodable, Sendable {
    package enum Source: String, Codable, SQLRepresentable, Sendable {
        case `extension` = "extension"
        case phone = "phone"
    }

    package struct Interval: Decodable, Sendable {
        package let app: AppOrSite
        package let isFeed: Bool?
        package let start: Date
        package let end: Date

        package init(app: AppOrSite, isFeed: Bool? = nil, start: Date, end: Date) {
            self.app = app
            self.isFeed = isFeed
            self.start = start
            self.end = end
        }

        private enum CodingKeys: String, CodingKey {
            case app = "app"
            case feed = "feed"
            case start = "start"
            case end = "end"
        }

        package init(from decoder: any Decoder) throws {
            let fields = try decoder.container(keyedBy: CodingKeys.self)
            // Falls back to strict decoding for its error, which includes the key path and the cause.
            let typed = AppOrSite(typed: try fields.decode(String.self, forKey: .app))
            app = try typed ?? fields.decode(AppOrSite.self, forKey: .app)
            isFeed = try fields.decodeIfPresent(Bool.self, forKey: .feed)
            start = try fields.decode(Date.self, forKey: .start)
            end = try fields.decode(Date.self, forKey: .end)
        }
    }

    package static let intervalLimit = 500
    package static let hourLimit = 24
    /// The maximum time by which the sender's clock may be ahead.
    private static let clockToleranceSeconds: TimeInterval = 10

    package let source: Source
    package let intervals: [Interval]

    package init(source: Source, intervals: [Interval]) {
        self.source = source
        self.intervals = intervals
    }

    /// Returns the report with each interval mapped to its target in `targets`.
    package func sorted(into targets: TargetIndex) -> UsageReport {
        let renamed = intervals.map { interval in
            let target = targets.target(named: interval.app, isFeed: interval.isFeed)
            return Interval(app: target.app, isFeed: target.isFeed, start: interval.start, end: interval.end)
        }
        return UsageReport(source: source, intervals: renamed)
    }

    /// Returns the Days that the report covers. An empty report indicates that today is being measured.
    package func days(at now: Moment) -> [Day] {
        intervals.isEmpty ? [now.day] : ((try? validated(at: now)) ?? []).map(\.day).uniqued
    }

    /// Returns the intervals split at Day boundaries. Throws if any interval is invalid.
    func validated(at now: Moment) throws(UsageError) -> [UsageInterval] {
        guard intervals.count <= Self.intervalLimit else { throw .tooManyIntervals(intervals.count) }
        for (index, interval) in intervals.enumerated() {
            guard interval.start < interval.end else { throw .intervalReversed(index: index) }
            guard interval.start.milliseconds >= 0 else { throw .intervalTooOld(index: index) }
            guard interval.end <= now.instant + Self.clockToleranceSeconds else {
                throw .intervalInFuture(index: index)
            }
            guard interval.end <= interval.start + Double(Self.hourLimit * 3600) else {
                throw .intervalTooLong(index: index)
            }
        }
        return intervals.flatMap {
            UsageInterval.split(
                $0.app, isFeed: $0.isFeed, from: $0.start, to: $0.end, source: source.rawValue, calendar: now.calendar)
        }
    }

    private enum CodingKeys: String, CodingKey {
        case source = "source"
        case intervals = "intervals"
    }
}

/// Merges reported usage with stored usage.
///
/// Adjacent or overlapping intervals with the same Day, target and source become one row, so repeated reports are
/// idempotent. Totals are unaffected, because overlapping usage counts once.
struct UsageJoin {
    private struct Kind: Hashable {
        let day: Day
        let target: Target
        let source: String

        init(of interval: UsageInterval) { (day, target, source) = (interval.day, interval.target, interval.source) }
    }

    private(set) var added: [UsageInterval] = []
    private(set) var replaced: [UsageInterval] = []

    init(_ reported: [UsageInterval], into stored: [UsageInterval]) {
        let measured = Dictionary(grouping: stored.filter { !$0.isEstimated }, by: Kind.init)
        for (kind, new) in Dictionary(grouping: reported, by: Kind.init) {
            let old = Set(measured[kind] ?? [])
            let joined = UsageSpan.merging(new + old).map { span in
                UsageInterval(
                    day: kind.day, app: kind.target.app, isFeed: kind.target.isFeed,
                    start: Date(milliseconds: span.start),
                    end: Date(milliseconds: span.end), source: kind.source)
            }
            added += joined.filter { !old.contains($0) }
            replaced += old.subtracting(joined)
        }
    }
}
