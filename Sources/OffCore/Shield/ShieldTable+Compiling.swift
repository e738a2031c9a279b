import Foundation
import OffFoundation
import OffRules
import OffShield

extension ShieldTable {
    /// The duration of access after a confirmed pause, because iOS does not report when an app is closed.
    package static let pauseConfirmationMinutes = 15

    package init(_ gate: Gate, coverage: ShieldCoverage, days settings: DaySettings, at now: Moment) {
        // Starts from yesterday, because a westward zone change can return to it.
        let wallCalendar = settings.makeWallCalendar(latestDay: now.calendar.latestDay)
        let start = wallCalendar.moment(at: wallCalendar.instant(of: ClockTime(hour: 12), on: now.day - 1))
        let rulePeriods = [(Day(number: 0), settings.first)] + settings.changes.map { ($0.effectiveFrom, $0.rule) }
        self.init(
            rulePeriods: rulePeriods.map {
                ShieldClock.DayRulePeriod(firstDay: $0.number, dayStart: $1.dayStart.minutes, zone: $1.zone)
            },
            firstDay: start.day.number)
        targets = coverage.targets
        reason = gate.timeline.plan(on: now.furthestDay)?.reason ?? ""
        addDays(
            of: Schedule(gate, at: start, through: gate.steadyStateDay(after: now)), usage: gate.usage, on: wallCalendar
        )
        addIntervals(of: Schedule(gate, at: now, through: now.day))
    }

    /// - Parameter schedule: Compiled with `wallCalendar`, so that its instants represent wall-clock times.
    private mutating func addDays(of schedule: Schedule, usage: [UsageInterval], on wallCalendar: DayCalendar) {
        let ids = scheduleIDs(in: schedule)
        let usedDays = Set(usage.map(\.day))
        var slots: [Day: [Slot]] = [:]
        for track in schedule.tracks {
            let covered = track.plans.map { plan in ids.indices.filter { plan.targets.contains(ids[$0] ?? "") } }
            for (day, periods) in Dictionary(grouping: track.periods, by: \.day).sorted(by: { $0.key < $1.key }) {
                guard let index = periods[0].plan, !covered[index].isEmpty,
                    periods.contains(where: { $0.state != .rest })
                else { continue }
                let plan = track.plans[index]
                let dayUsage = usedDays.contains(day) ? usage.filter { plan.targets.contains($0.target.id) } : []
                let rule = Rule(plan, targets: covered[index], spent: UsageTotals(on: day, of: dayUsage))
                slots[day, default: []].append(
                    Slot(rule: rules.intern(rule), hours: hours.intern(ShieldHours(periods, on: wallCalendar))))
            }
        }
        for day in schedule.periods.map(\.day).uniqued { days.append(dayPatterns.intern(slots[day] ?? [])) }
    }

    private mutating func addIntervals(of schedule: Schedule) {
        let ids = scheduleIDs(in: schedule)
        let owners = targets.map { $0.scope.target?.app.owner }
        func targetIndices(of owner: AppOrSite) -> [Int] { owners.indices.filter { owners[$0] == owner } }
        quiet = schedule.quiet.periods.map { period in
            let quietIDs = period.plan.map { schedule.quiet.plans[$0].targets } ?? []
            return Interval(
                targets: ids.indices.filter { quietIDs.contains(ids[$0] ?? "") }, start: period.start, end: period.end)
        }
        let pauseConfirmations = schedule.pauseConfirmations.map {
            Interval(
                targets: targetIndices(of: $0.owner), start: $0.start,
                end: $0.start + Double(Self.pauseConfirmationMinutes * 60))
        }
        passes =
            schedule.passes.map {
                Interval(targets: targetIndices(of: $0.owner), start: $0.start, end: $0.end, lifts: $0.lifts)
            }
            + pauseConfirmations.filter { $0.end > schedule.now }
    }

    /// Returns the id in `schedule` of each element of `targets`.
    private func scheduleIDs(in schedule: Schedule) -> [String?] {
        let names = schedule.targets.map(\.site.app.description)
        return targets.map { target in
            zip(names, schedule.targets).first { name, match in
                name == target.scope.app && match.feed != !target.scope.coversFeeds
            }?.1.id
        }
    }
}

extension ShieldTable.Rule {
    fileprivate init(_ plan: Schedule.Plan, targets: [Int], spent: UsageTotals) {
        self.init(name: plan.rule, targets: targets)
        minutesLeft = plan.dailyMinutes.map { Int((Double($0) - spent.minutes).rounded(.up)) }
        isOutOfOpens = spent.opens >= plan.dailyOpens ?? .max
        (isStrict, pausesFirst) = (plan.strict, plan.pauseFirst)
    }
}

extension ShieldHours {
    /// A Day lengthened by a new day start repeats some wall-clock times, which have the same state both times.
    fileprivate init(_ periods: [Schedule.Period], on wallCalendar: DayCalendar) {
        let dayStart = wallCalendar.instant(of: wallCalendar.moment(at: periods[0].start).dayStart, on: periods[0].day)
        self.init(
            periods.filter { $0.end > dayStart }.map { period in
                (max(0, Int(period.start.timeIntervalSince(dayStart)) / 60), period.state)
            })
    }
}

extension DaySettings {
    /// Returns a calendar with these day starts in UTC, which has no offset changes.
    fileprivate func makeWallCalendar(latestDay: Day?) -> DayCalendar {
        let settings = DaySettings(
            first: DayRule(dayStart: first.dayStart),
            changes: changes.map { Change(effectiveFrom: $0.effectiveFrom, rule: DayRule(dayStart: $0.rule.dayStart)) })
        return DayCalendar(settings: settings, systemZone: .gmt, latestDay: latestDay)
    }
}

extension Array where Element: Equatable {
    /// Returns the index of `element`, appending it if it is absent.
    fileprivate mutating func intern(_ element: Element) -> Int {
        if let index = lastIndex(of: element) { return index }
        append(element)
        return count - 1
    }
}
