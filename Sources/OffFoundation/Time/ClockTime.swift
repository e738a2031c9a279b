/// A time of day with minute precision.
package struct ClockTime: Hashable, Comparable, Sendable {
    package static let minutesPerDay = 1440

    /// Minutes since midnight.
    package let minutes: Int

    /// Wraps modulo 24 hours, so all arguments are valid.
    package init(hour: Int = 0, minute: Int = 0) {
        minutes = (hour * 60 + minute).wrapped(to: Self.minutesPerDay)
    }

    package var hour: Int { minutes / 60 }
    package var minute: Int { minutes % 60 }

    /// Returns the minutes from `earlier` to this time, modulo 24 hours.
    package func minutes(since earlier: ClockTime) -> Int {
        (minutes - earlier.minutes).wrapped(to: Self.minutesPerDay)
    }

    package static func < (lhs: ClockTime, rhs: ClockTime) -> Bool { lhs.minutes < rhs.minutes }
}

extension ClockTime: TextCodable {
    package static let expectedText = "a time such as 19:00"

    package init?(_ text: String) {
        var digits = DigitReader(text.utf8.count == 4 ? "0" + text : text)
        guard let time = digits.readClockTime(), digits.isAtEnd else { return nil }
        self = time
    }

    package var description: String { "\(hour.padded(to: 2)):\(minute.padded(to: 2))" }
}
