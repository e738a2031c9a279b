import OffFoundation
import OffRules

/// The distribution of urges by time and need.
package struct UrgePattern: Equatable, Sendable {
    package struct Need: Identifiable, Equatable, Sendable {
        package let need: UrgeNeed
        package let count: Int

        package var id: UrgeNeed { need }
    }

    package let pauses: Int
    /// The selected needs, most frequent first.
    package let needs: [Need]
    /// The 24 hours from the day start, so that the hours after midnight follow their evening.
    package let hours: [Int]
    /// The pause counts, indexed by weekday and then by wall-clock hour.
    private let counts: [[Int]]

    package init(_ urges: [UrgeSnapshot], at now: Moment) {
        var counts = Array(repeating: Array(repeating: 0, count: 24), count: 7)
        for urge in urges {
            counts[urge.day.weekday.index][
                now.calendar.historicalCalendar(on: urge.day).moment(at: urge.at).time.hour] += 1
        }
        self.counts = counts
        pauses = urges.count
        hours = (0..<24).map { ($0 + now.dayStart.hour) % 24 }
        needs = UrgeNeed.allCases.map { need in Need(need: need, count: urges.count { $0.need == need }) }
            .filter { $0.count > 0 }.sorted { $0.count > $1.count }
    }

    package func count(on weekday: Weekday, hour: Int) -> Int { counts[weekday.index][hour] }
    package func count(on weekday: Weekday) -> Int { counts[weekday.index].reduce(0, +) }
    package func count(hour: Int) -> Int { counts.reduce(0) { $0 + $1[hour] } }

    /// The maximum of `counts`.
    package var peak: Int { counts.joined().max() ?? 0 }

    /// The earliest hour with the most pauses, or `nil` if no hour has more than one.
    package var peakHour: TimeWindow? {
        guard let hour = hours.max(by: { count(hour: $0) < count(hour: $1) }), count(hour: hour) > 1 else { return nil }
        return TimeWindow(start: ClockTime(hour: hour), end: ClockTime(hour: hour + 1))
    }

    package var peakWeekday: Weekday? {
        Weekday.allCases.max { count(on: $0) < count(on: $1) }.flatMap { count(on: $0) > 1 ? $0 : nil }
    }

    /// A one-sentence description of the pattern.
    package var summary: String {
        let hour = peakHour.map { "between \($0.start.name) and \($0.end.name)" }
        let peaks = [hour, peakWeekday.map { "on \($0.name)s" }].compactMap(\.self)
        guard !peaks.isEmpty else { return "\(pauses.counting("pause")) so far, with no pattern yet." }
        return "Urges came most often \(peaks.joined(separator: ", and most "))."
    }
}
