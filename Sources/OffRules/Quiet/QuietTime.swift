import Foundation
import OffFoundation

/// An interval in which all targets of the plan are blocked and passes are disallowed.
package struct QuietTime: Identifiable, Hashable, Codable, Sendable {
    package static let minuteLimits = 1...1440
    /// The time after `start` in which an accidental quiet time can be ended.
    package static let gracePeriodSeconds = 60.0
    package static let maximumLength = TimeInterval(minuteLimits.upperBound * 60)
    /// A start up to this far ahead is taken for the difference between two clocks.
    private static let maximumClockSkew: TimeInterval = 2 * 86_400

    package let id: RecordID
    package internal(set) var start: Date
    package var end: Date
    package var updatedAt: Date?

    package init(id: RecordID = RecordID(), start: Date, end: Date, updatedAt: Date? = nil) {
        self.id = id
        self.start = start
        self.end = end
        self.updatedAt = updatedAt
    }

    package var changedAt: Date? { updatedAt ?? start }

    package func isRunning(at instant: Date) -> Bool { start <= instant && instant < end }

    /// Returns this quiet time as the gate applies it at `now`, or `nil` if it does not apply yet.
    ///
    /// A quiet time starts when it is created. One that starts a little later was created by a fast clock, or before this
    /// clock went back, and is already running.
    package func adjusted(at now: Moment) -> QuietTime? {
        guard start > now.instant else { return self }
        let endsInTime = end <= now.instant + Self.maximumLength || now.furthestDay > now.day
        guard start < now.instant + Self.maximumClockSkew, end >= start + Self.gracePeriodSeconds, endsInTime else {
            return nil
        }
        return QuietTime(id: id, start: now.instant - Self.gracePeriodSeconds, end: end)
    }

    /// Returns a copy that ends at most 24 hours after `instant`, or after its start if that is more than two days ahead.
    /// Returns `nil` if it needs no change.
    package func clamped(arrivingAt instant: Date) -> QuietTime? {
        let isCurrent = start < instant + Self.maximumClockSkew
        guard end > (isCurrent ? instant : start) + Self.maximumLength else { return nil }
        var clamped = self
        if isCurrent { clamped.start = min(start, instant - Self.gracePeriodSeconds) }
        let latestEnd = (isCurrent ? instant : start) + Self.maximumLength
        clamped.end = min(latestEnd, clamped.start + end.timeIntervalSince(start))
        clamped.updatedAt = instant.timestamp(after: changedAt)
        return clamped
    }

    package func canBeEnded(at instant: Date) -> Bool {
        isRunning(at: instant) && instant < start + Self.gracePeriodSeconds
    }

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case start = "start"
        case end = "end"
        case updatedAt = "updatedAt"
    }
}

extension QuietTime {
    /// Formats `end` relative to `now`, such as "17:00" or "09:00 tomorrow".
    package func endName(at now: Moment) -> String { now.calendar.moment(at: end).name(relativeTo: now) }
}
