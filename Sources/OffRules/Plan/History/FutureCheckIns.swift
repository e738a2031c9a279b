import OffFoundation

/// The check-ins that are dated after today. Either the clock was ahead when they were saved, or it is behind now.
package struct FutureCheckIns {
    /// So many show that the clock is behind, whatever else is stored.
    private static let conclusiveCount = 14
    /// So many show it if no earlier check-in precedes them, or if they continue from today without a gap.
    private static let suggestiveCount = 3
    /// A weekend of rest days is not a gap.
    private static let maximumGapDays = 3

    /// In ascending order.
    package let days: [Day]
    /// Whether today and tomorrow both have a check-in, so that moving them to today would shorten a streak.
    package let followsToday: Bool
    private let continuesHistory: Bool

    /// - Parameter checkInDays: The Day of every check-in, in ascending order.
    package init(among checkInDays: [Day], after today: Day) {
        days = checkInDays.filter { $0 > today }
        followsToday = days.first == today + 1 && checkInDays.contains(today)
        continuesHistory =
            days.count == checkInDays.count || days.first.map { $0 - today <= Self.maximumGapDays } == true
    }

    package var showsClockIsBehind: Bool {
        days.count >= Self.conclusiveCount || (days.count >= Self.suggestiveCount && continuesHistory)
    }
}
