import Foundation

/// An instant with its Day and wall-clock time. Rule evaluation takes a `Moment` instead of reading a clock.
package struct Moment: Equatable, Sendable {
    package let instant: Date
    package let day: Day
    package let time: ClockTime
    package let dayStart: ClockTime
    package let zone: TimeZone
    package let calendar: DayCalendar

    /// The later of `day` and the latest Day on which this device saved a record. After the clock or zone moves back,
    /// no loosening applies until that Day ends.
    package var furthestDay: Day { max(day, calendar.latestDay ?? day) }

    /// The calendar date, which is `day + 1` between midnight and `dayStart`.
    package var date: Day { time < dayStart ? day + 1 : day }

    /// Returns the next moment at which the time is in `times`, the Day changes, or the UTC offset changes.
    ///
    /// A value that depends only on the Day and on comparisons with `times` is constant until then.
    package func next(stoppingAt times: [ClockTime] = []) -> Moment {
        let minutesToNext = (times + [dayStart]).map { $0 == time ? ClockTime.minutesPerDay : $0.minutes(since: time) }
            .min()
        let offset = zone.secondsFromGMT(for: instant)
        let wallMinute = (instant.milliseconds + offset * 1000).flooredQuotient(by: 60_000)
        var lowerBound = instant.milliseconds
        var upperBound = ((wallMinute + (minutesToNext ?? 1)) * 60 - offset) * 1000
        func hasOffsetChanged(by milliseconds: Int) -> Bool {
            zone.secondsFromGMT(for: Date(milliseconds: milliseconds)) != offset
        }
        if hasOffsetChanged(by: upperBound) {
            while upperBound - lowerBound > 1 {
                let middle = lowerBound + (upperBound - lowerBound) / 2
                if hasOffsetChanged(by: middle) { upperBound = middle } else { lowerBound = middle }
            }
        }
        return calendar.moment(at: Date(milliseconds: upperBound))
    }

    /// Formats the moment relative to `now`, such as "19:00", "19:00 tomorrow" or "04:00 on Saturday".
    package func name(relativeTo now: Moment) -> String {
        if date == now.date { return time.name }
        return date == now.date + 1 ? "\(time.name) tomorrow" : "\(time.name) on \(date.name(relativeTo: now.date))"
    }
}
