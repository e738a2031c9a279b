import OffFoundation

/// A run of kept Days, in which a broken Day consumes a reserve instead of ending the run.
package struct Streak: Equatable, Encodable, Sendable {
    private enum CodingKeys: String, CodingKey {
        // Omits `coveredDays`.
        case current = "current"
        case bestEver = "bestEver"
        case totalDaysFollowed = "totalDaysFollowed"
        case reserve = "reserve"
    }

    package static let daysPerReserve = 7
    package static let reserveLimit = 2

    package private(set) var current = 0
    package private(set) var bestEver = 0
    package private(set) var totalDaysFollowed = 0
    package private(set) var reserve = 0
    /// The Days that consumed a reserve.
    package private(set) var coveredDays: Set<Day> = []

    /// `days` must be in chronological order.
    package init(_ days: some Sequence<DayStatus>) {
        for day in days { record(day) }
    }

    /// A description such as "9 days, 1 in reserve".
    package var summary: String { current.counting("day") + (reserve > 0 ? ", \(reserve) in reserve" : "") }

    /// The number of kept Days until the next reserve, or `nil` if `reserve` is at `reserveLimit`.
    package var daysToNextReserve: Int? {
        reserve < Self.reserveLimit ? Self.daysPerReserve - current % Self.daysPerReserve : nil
    }

    private mutating func record(_ day: DayStatus) {
        switch day.stateForStreak {
        case .kept:
            current += 1
            totalDaysFollowed += 1
            bestEver = max(bestEver, current)
            if current.isMultiple(of: Self.daysPerReserve) { reserve = min(Self.reserveLimit, reserve + 1) }
        case .broken where reserve > 0, .unknown where reserve > 0:
            reserve -= 1
            coveredDays.insert(day.day)
        case .broken, .unknown:
            current = 0
        case .partly, .rest, .pending, .upcoming:
            break
        }
    }
}
