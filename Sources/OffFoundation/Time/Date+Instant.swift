import Foundation

/// Instants are stored with millisecond precision and formatted as RFC 3339.
extension Date {
    package init(milliseconds: Int) { self.init(timeIntervalSince1970: Double(milliseconds) / 1000) }

    /// Milliseconds since 1970.
    package var milliseconds: Int { Int((timeIntervalSince1970 * 1000).rounded()) }

    /// Returns this instant, or 1 ms after `earlier` if that is later, so that timestamps increase monotonically.
    package func timestamp(after earlier: Date?) -> Date {
        Date(milliseconds: Swift.max(milliseconds, earlier.map { $0.milliseconds + 1 } ?? .min))
    }

    /// Creates a timestamp before `day` starts in any zone, so that every user edit for that Day wins a merge.
    package init(beforeAnyCheckInOn day: Day) { self.init(milliseconds: max(0, day.number - 1) * 86_400_000) }

    package init?(rfc3339 text: String) {
        var digits = DigitReader(text)
        guard let day = digits.readDay(), digits.skip("T") || digits.skip("t") || digits.skip(" "),
            let time = digits.readClockTime(), digits.skip(":"), let second = digits.readNumber(width: 2), second <= 60
        else { return nil }
        var fraction = 0
        if digits.skip(".") {
            var scale = 100
            while let digit = digits.readDigit() {
                fraction += digit * scale
                scale /= 10
            }
        }
        var offset = 0
        if !digits.skip("Z") && !digits.skip("z") {
            let isNegativeOffset = digits.skip("-")
            guard isNegativeOffset || digits.skip("+"), let offsetTime = digits.readClockTime() else { return nil }
            offset = isNegativeOffset ? -offsetTime.minutes : offsetTime.minutes
        }
        guard digits.isAtEnd else { return nil }
        let minutes = day.number * ClockTime.minutesPerDay + time.minutes - offset
        self.init(milliseconds: (minutes * 60 + second) * 1000 + fraction)
    }

    /// Formats the instant with the offset of `zone`, or in UTC if `zone` is `nil`.
    package func rfc3339(in zone: TimeZone? = nil) -> String {
        let offset = (zone?.secondsFromGMT(for: self) ?? 0) / 60
        let minutes = milliseconds.flooredQuotient(by: 60_000) + offset
        let day = Day(number: minutes.flooredQuotient(by: ClockTime.minutesPerDay))
        let millisecondsInMinute = milliseconds.wrapped(to: 60_000)
        let fraction = millisecondsInMinute % 1000 == 0 ? "" : "." + (millisecondsInMinute % 1000).padded(to: 3)
        let suffix = offset == 0 ? "Z" : "\(offset < 0 ? "-" : "+")\(ClockTime(minute: abs(offset)))"
        return "\(day)T\(ClockTime(minute: minutes)):\((millisecondsInMinute / 1000).padded(to: 2))\(fraction)\(suffix)"
    }
}
