/// A month of the Gregorian calendar.
package struct Month: Hashable, Strideable, Sendable {
    private static let names = [
        "January", "February", "March", "April", "May", "June",
        "July", "August", "September", "October", "November", "December",
    ]
    private static let daysBeforeMonth = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334]

    /// Months since January of year 0.
    private let count: Int

    private init(count: Int) { self.count = count }

    package init?(year: Int, number: Int) {
        guard (1...12).contains(number) else { return nil }
        count = year * 12 + number - 1
    }

    init(containing day: Day) {
        // The estimate from the mean month length (146,097 days per 4,800 months) is off by at most one month.
        var month = Month(count: 1970 * 12 + (day.number * 4800).flooredQuotient(by: 146_097) + 1)
        while month.firstDay > day { month = month.advanced(by: -1) }
        self = month
    }

    package var year: Int { count.flooredQuotient(by: 12) }
    /// The month of the year, from 1 to 12.
    package var number: Int { count.wrapped(to: 12) + 1 }
    package var name: String { Self.names[number - 1] }
    package var shortName: String { String(name.prefix(3)) }
    package var days: Range<Day> { firstDay..<advanced(by: 1).firstDay }

    package var firstDay: Day {
        let leapDays = Self.leapYears(through: number > 2 ? year : year - 1) - Self.leapYears(through: 1969)
        return Day(number: (year - 1970) * 365 + Self.daysBeforeMonth[number - 1] + leapDays)
    }

    package func advanced(by months: Int) -> Month { Month(count: count + months) }
    package func distance(to other: Month) -> Int { other.count - count }

    private static func leapYears(through year: Int) -> Int { year / 4 - year / 100 + year / 400 }
}

extension Month: TextCodable {
    package static let expectedText = "a month such as 2026-03"

    package init?(_ text: String) {
        guard let day = Day(text + "-01") else { return nil }
        self = day.month
    }

    package var description: String { "\(year.padded(to: 4))-\(number.padded(to: 2))" }
}
