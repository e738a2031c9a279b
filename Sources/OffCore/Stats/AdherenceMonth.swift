import OffFoundation

/// The status of each Day in one month.
package struct AdherenceMonth: Identifiable, Equatable, Sendable {
    package let month: Month
    package let days: [DayStatus]

    package var id: Month { month }

    package func count(of state: DayState) -> Int { days.count { $0.state == state } }

    /// The fraction of answered Days that were kept, with `partly` counting as 0.5, or `nil` if none was answered.
    package var rate: Double? {
        let answered = count(of: .kept) + count(of: .partly) + count(of: .broken)
        return answered == 0 ? nil : (Double(count(of: .kept)) + Double(count(of: .partly)) / 2) / Double(answered)
    }
}
