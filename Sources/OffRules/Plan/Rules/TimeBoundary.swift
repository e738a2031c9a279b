import OffFoundation
import OffShield

/// The hours in which a rule allows access on its days.
package enum TimeBoundary: Hashable, Sendable {
    case anytime
    /// Allows access from this time until the end of the Day.
    case after(ClockTime)
    case windows([TimeWindow])
    /// Allows access outside these windows.
    case closed([TimeWindow])
    case never

    package var windows: [TimeWindow]? {
        switch self {
        case .windows(let windows), .closed(let windows): windows
        case .anytime, .after, .never: nil
        }
    }

    /// The times at which the result of `hours` can change, excluding the day start.
    package var edges: [ClockTime] {
        if case .after(let start) = self { [start] } else { windows?.flatMap { [$0.start, $0.end] } ?? [] }
    }

    /// A window that crosses the end of a Day belongs to the Day on which it starts.
    func hours(at time: ClockTime, dayStart: ClockTime, appliesToday: Bool = true, appliedYesterday: Bool = true)
        -> Hours
    {
        func hasStarted(_ start: ClockTime) -> Bool { time.minutes(since: dayStart) >= start.minutes(since: dayStart) }
        let isInWindow = windows?.contains {
            $0.contains(time) && (hasStarted($0.start) ? appliesToday : appliedYesterday)
        }
        return switch self {
        case .closed where isInWindow == true: .closed
        case _ where !appliesToday: .rest
        case .anytime, .closed: .open
        case .after(let start): hasStarted(start) ? .open : .closed
        case .windows: isInWindow == true ? .open : .closed
        case .never: .closed
        }
    }

    /// Returns the allowed ranges in minutes since `dayStart`, assuming that the rule also applied the previous Day.
    package func openMinutes(dayStart: ClockTime) -> [Range<Int>] {
        let boundaryMinutes = Set(edges.map { $0.minutes(since: dayStart) } + [0, ClockTime.minutesPerDay]).sorted()
        return zip(boundaryMinutes, boundaryMinutes.dropFirst()).map { $0..<$1 }.filter {
            hours(at: ClockTime(minute: dayStart.minutes + $0.lowerBound), dayStart: dayStart) == .open
        }
    }
}

/// A half-open range of wall-clock time, which may cross midnight.
package struct TimeWindow: Hashable, Codable, Sendable, CustomStringConvertible {
    package var start: ClockTime
    package var end: ClockTime

    package init(start: ClockTime, end: ClockTime) {
        self.start = start
        self.end = end
    }

    package var description: String { "\(start)–\(end)" }
    package var name: String { "\(start.name)–\(end.name)" }

    package func contains(_ time: ClockTime) -> Bool { time.minutes(since: start) < end.minutes(since: start) }

    private enum CodingKeys: String, CodingKey {
        case start = "start"
        case end = "end"
    }
}

extension TimeBoundary: Codable {
    package enum Kind: String, CaseIterable, Codable, Sendable {
        case windows = "windows"
        case closed = "closed"
        case after = "after"
        case anytime = "anytime"
        case never = "never"
    }

    private enum CodingKeys: String, CodingKey {
        case kind = "kind"
        case time = "time"
        case windows = "windows"
    }

    package var kind: Kind {
        switch self {
        case .anytime: .anytime
        case .after: .after
        case .windows: .windows
        case .closed: .closed
        case .never: .never
        }
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        switch try fields.decode(Kind.self, forKey: .kind) {
        case .anytime: self = .anytime
        case .after: self = .after(try fields.decode(ClockTime.self, forKey: .time))
        case .windows: self = .windows(try fields.decode([TimeWindow].self, forKey: .windows))
        case .closed: self = .closed(try fields.decode([TimeWindow].self, forKey: .windows))
        case .never: self = .never
        }
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(kind, forKey: .kind)
        if case .after(let time) = self { try fields.encode(time, forKey: .time) }
        try fields.encodeIfPresent(windows, forKey: .windows)
    }
}
