import Foundation

/// Computes the Day and time of day like `DayCalendar`, which is too large to link into an extension.
package struct ShieldClock {
    package struct DayRulePeriod: Codable, Equatable, Sendable {
        let firstDay: Int
        /// The day start, in minutes after midnight.
        let dayStart: Int
        /// The zone identifier, or `nil` for the system zone.
        let zone: String?

        package init(firstDay: Int, dayStart: Int, zone: String?) {
            self.firstDay = firstDay
            self.dayStart = dayStart
            self.zone = zone
        }

        private enum CodingKeys: String, CodingKey {
            case firstDay = "firstDay"
            case dayStart = "dayStart"
            case zone = "zone"
        }
    }

    struct Reading {
        let instant: Date
        let rulePeriod: DayRulePeriod
        let zone: TimeZone
        /// The wall-clock time, in minutes since 1970.
        let wallMinutes: Int

        init(_ instant: Date, rulePeriod: DayRulePeriod, zone: TimeZone) {
            self.instant = instant
            self.rulePeriod = rulePeriod
            self.zone = zone
            wallMinutes = Int(
                ((instant.timeIntervalSince1970 + Double(zone.secondsFromGMT(for: instant))) / 60).rounded(.down))
        }

        var day: Int { max(rulePeriod.firstDay, (wallMinutes - rulePeriod.dayStart) / ShieldClock.minutesPerDay) }
        /// The minutes since the day start.
        var minute: Int { (wallMinutes - rulePeriod.dayStart) % ShieldClock.minutesPerDay }

        /// Returns the instant `minutes` later on the wall clock, or the next offset change if that is earlier.
        func instant(after minutes: Int) -> Date {
            let offset = zone.secondsFromGMT(for: instant)
            let due = Date(timeIntervalSince1970: Double((wallMinutes + minutes) * 60 - offset))
            guard zone.secondsFromGMT(for: due) != offset else { return due }
            return min(due, zone.nextDaylightSavingTimeTransition(after: instant) ?? due)
        }
    }

    static let minutesPerDay = 1440

    private let rulePeriods: [(rulePeriod: DayRulePeriod, zone: TimeZone)]

    /// - Parameter rulePeriods: A non-empty array in chronological order.
    init(_ rulePeriods: [DayRulePeriod], systemZone: TimeZone) {
        self.rulePeriods = rulePeriods.map { ($0, $0.zone.flatMap(TimeZone.init(identifier:)) ?? systemZone) }
    }

    func read(_ instant: Date) -> Reading {
        rulePeriods.dropFirst().reduce(
            Reading(instant, rulePeriod: rulePeriods[0].rulePeriod, zone: rulePeriods[0].zone)
        ) { reading, next in
            reading.day >= next.rulePeriod.firstDay
                ? Reading(instant, rulePeriod: next.rulePeriod, zone: next.zone) : reading
        }
    }

    /// Returns the start of `day`. The first Day of a period starts when the previous Day ends.
    func start(of day: Int) -> Date {
        let (rulePeriod, zone) = rulePeriods.last { $0.rulePeriod.firstDay < day } ?? rulePeriods[0]
        let wallMinutes = day * Self.minutesPerDay + rulePeriod.dayStart
        // No UTC offset reaches 24 hours, so this reading is before the start.
        var reading = Reading(
            Date(timeIntervalSince1970: Double(wallMinutes - Self.minutesPerDay) * 60), rulePeriod: rulePeriod,
            zone: zone)
        while reading.wallMinutes < wallMinutes {
            reading = Reading(
                reading.instant(after: wallMinutes - reading.wallMinutes), rulePeriod: rulePeriod, zone: zone)
        }
        return reading.instant
    }
}
