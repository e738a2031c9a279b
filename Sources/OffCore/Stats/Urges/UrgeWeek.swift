import OffFoundation

/// One week of the urge trend. Missing values are `nil`, so that a chart shows a gap instead of zero.
package struct UrgeWeek: Identifiable, Equatable, Sendable {
    package static let trendLength = 8

    /// The Monday of the week.
    package let week: Day
    /// The mean urge level, from 0 (none) to 3 (took over).
    package let meanLevel: Double?
    /// The number of pauses, or `nil` if the week has neither pauses nor check-ins.
    package let pauses: Int?
    package let resisted: Int

    package var id: Day { week }
    package var shareResisted: Double? { pauses.flatMap { $0 == 0 ? nil : Double(resisted) / Double($0) } }

    /// Returns the last eight weeks, oldest first, ending with the current partial week.
    package static func trend(dayHistory: DayHistory, urges: [UrgeSnapshot]) -> [UrgeWeek] {
        stride(from: trendDays(today: dayHistory.today).lowerBound, through: dayHistory.today, by: 7).map { monday in
            let days = monday...min(monday + 6, dayHistory.today)
            let checkIns = days.compactMap(dayHistory.checkIn(on:))
            let pauses = urges.filter { days ~= $0.day }
            return UrgeWeek(
                week: monday, meanLevel: checkIns.compactMap(\.urgeLevel).map { Double($0.strength) }.mean,
                pauses: checkIns.isEmpty && pauses.isEmpty ? nil : pauses.count,
                resisted: pauses.count { $0.outcome == .resisted })
        }
    }

    static func trendDays(today: Day) -> ClosedRange<Day> { (today.monday - 7 * (trendLength - 1))...today }
}
