/// A calendar date. A record's Day never changes with the zone, daylight saving time or settings.
///
/// It is stored as a day count, so date arithmetic needs no `Calendar`.
package struct Day: Hashable, Strideable, Sendable {
    /// The range of years that parsing accepts.
    package static let years = 1900...2999

    /// Days since 1 January 1970.
    package let number: Int

    package init(number: Int) { self.number = number }

    package init?(year: Int, month: Int, day: Int) {
        guard Self.years.contains(year), let month = Month(year: year, number: month),
            (1...month.days.count).contains(day)
        else { return nil }
        self = month.firstDay + (day - 1)
    }

    package var weekday: Weekday { Weekday.allCases[(number + 3).wrapped(to: 7)] }
    package var monday: Day { self - weekday.index }
    /// The week that contains this Day, from Monday to Sunday.
    package var week: ClosedRange<Day> { monday...(monday + 6) }
    package var month: Month { Month(containing: self) }
    package var dayOfMonth: Int { self - month.firstDay + 1 }

    package func advanced(by days: Int) -> Day { Day(number: number + days) }
    package func distance(to other: Day) -> Int { other.number - number }

    package static func == (lhs: Day, rhs: Day) -> Bool { lhs.number == rhs.number }
    package static func < (lhs: Day, rhs: Day) -> Bool { lhs.number < rhs.number }
    package static func + (day: Day, days: Int) -> Day { day.advanced(by: days) }
    package static func - (day: Day, days: Int) -> Day { day.advanced(by: -days) }
    package static func - (later: Day, earlier: Day) -> Int { earlier.distance(to: later) }
}

extension Day: TextCodable {
    package static let expectedText = "a date such as 2026-03-18"

    package init?(_ text: String) {
        var digits = DigitReader(text)
        guard let day = digits.readDay(), digits.isAtEnd else { return nil }
        self = day
    }

    package var description: String { "\(month)-\(dayOfMonth.padded(to: 2))" }
}
