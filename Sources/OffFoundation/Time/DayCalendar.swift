import Foundation

/// Converts between instants and pairs of a Day and a wall-clock time.
package struct DayCalendar: Equatable, Sendable {
    private struct DayRulePeriod: Equatable {
        let firstDay: Day
        let dayStart: ClockTime
        var zone: TimeZone
        let followsSystem: Bool

        func wallMinutes(at instant: Date) -> Int {
            (instant.milliseconds + zone.secondsFromGMT(for: instant) * 1000).flooredQuotient(by: 60_000)
        }

        func day(atWallMinutes minutes: Int) -> Day {
            // Clamps to `firstDay`, because a later `dayStart` would otherwise return to the previous Day.
            max(firstDay, Day(number: (minutes - dayStart.minutes).flooredQuotient(by: ClockTime.minutesPerDay)))
        }
    }

    /// The latest Day that this device has reached.
    package private(set) var latestDay: Day?
    /// The changes of the system zone that this device observed, oldest first.
    package var pastZones: [PastZone] = []
    private var first: DayRulePeriod
    private var laterPeriods: [DayRulePeriod]

    package init(zone: TimeZone, dayStart: ClockTime = DayRule().dayStart) {
        self.init(settings: DaySettings(first: DayRule(dayStart: dayStart)), systemZone: zone)
    }

    package init(settings: DaySettings, systemZone: TimeZone, latestDay: Day? = nil) {
        self.latestDay = latestDay
        func rulePeriod(_ rule: DayRule, from day: Day) -> DayRulePeriod {
            DayRulePeriod(
                firstDay: day, dayStart: rule.dayStart,
                zone: rule.zone.flatMap(TimeZone.init(identifier:)) ?? systemZone, followsSystem: rule.zone == nil)
        }
        first = rulePeriod(settings.first, from: Day(number: .min))
        laterPeriods = settings.changes.map { rulePeriod($0.rule, from: $0.effectiveFrom) }
    }

    /// The calendar of this device at `instant`. If the system's zone has moved west today, the Day that the previous
    /// zone shows counts as reached, so a change of zone cannot reopen yesterday.
    /// - Parameters:
    ///   - latestDay: The latest Day on which this device saved a record.
    ///   - pastZones: The zones in which it saved records, oldest first.
    package init(settings: DaySettings, systemZone: TimeZone, latestDay: Day?, pastZones: [PastZone], at instant: Date)
    {
        self.init(settings: settings, systemZone: systemZone, latestDay: latestDay)
        let current = PastZone(firstDay: moment(at: instant).day, name: systemZone.identifier)
        self.pastZones = pastZones + (pastZones.last?.name == current.name ? [] : [current])
        for (previous, next) in zip(self.pastZones, self.pastZones.dropFirst())
        where (current.firstDay...(current.firstDay + 1)).contains(next.firstDay) {
            guard let zone = TimeZone(identifier: previous.name) else { continue }
            let day = DayCalendar(settings: settings, systemZone: zone).moment(at: instant).day
            self.latestDay = max(self.latestDay ?? day, day)
        }
    }

    /// Returns the calendar with the system zone of `day`, so that later zone changes do not shift that Day's usage.
    package func historicalCalendar(on day: Day) -> DayCalendar {
        let pastZone = pastZones.last { $0.firstDay <= day } ?? pastZones.first
        guard let zone = pastZone.flatMap({ TimeZone(identifier: $0.name) }) else { return self }
        var calendar = self
        if first.followsSystem { calendar.first.zone = zone }
        for index in laterPeriods.indices where laterPeriods[index].followsSystem {
            calendar.laterPeriods[index].zone = zone
        }
        return calendar
    }

    package func moment(at instant: Date) -> Moment {
        var rulePeriod = first
        var minutes = rulePeriod.wallMinutes(at: instant)
        for next in laterPeriods where rulePeriod.day(atWallMinutes: minutes) >= next.firstDay {
            rulePeriod = next
            minutes = rulePeriod.wallMinutes(at: instant)
        }
        return Moment(
            instant: instant, day: rulePeriod.day(atWallMinutes: minutes), time: ClockTime(minute: minutes),
            dayStart: rulePeriod.dayStart, zone: rulePeriod.zone, calendar: self)
    }

    /// Returns the instant of `time` on `day`. A time skipped by a clock change uses the offset before the change.
    package func instant(of time: ClockTime, on day: Day) -> Date {
        let rulePeriod = laterPeriods.last { $0.firstDay <= day } ?? first
        let minutes =
            day.number * ClockTime.minutesPerDay + rulePeriod.dayStart.minutes
            + time.minutes(since: rulePeriod.dayStart)
        let wallTime = Date(milliseconds: minutes * 60_000)
        let candidates = [wallTime - 86_400, wallTime + 86_400].map {
            wallTime - Double(rulePeriod.zone.secondsFromGMT(for: $0))
        }
        return candidates.first { rulePeriod.wallMinutes(at: $0) == minutes } ?? candidates[0]
    }
}

package struct PastZone: Equatable, Sendable {
    package let firstDay: Day
    package let name: String

    package init(firstDay: Day, name: String) {
        self.firstDay = firstDay
        self.name = name
    }
}
