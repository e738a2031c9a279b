import OffFoundation
import OffRules
import OffStatistics

/// The result of a trial. Days are compared by assignment, regardless of adherence (intention to treat).
package struct TrialOutcome: Equatable, Sendable {
    /// The statistics of the elapsed Days of one kind.
    package struct Group: Equatable, Sendable {
        package let days: Int
        package let ratedDays: Int
        /// The ratings, oldest first. It is empty while the trial runs, because interim results would bias later
        /// ratings.
        package let ratings: [Double]
        /// The mean measured minutes per Day, or `nil` if usage was not measured.
        package let minutes: Double?

        package var average: Double? { ratings.mean }
    }

    package let trial: Trial
    package let state: Trial.State
    package let stricter: Group
    package let usual: Group
    /// `nil` unless the trial is finished and at least half of the Days of each kind were rated.
    package let estimate: Estimate?

    /// - Parameter usage: The usage in `DailyMinutes.paddedRange(around:)` of the trial's Days.
    package init(_ trial: Trial, dayHistory: DayHistory, usage: [UsageInterval] = [], at now: Moment) {
        let state = trial.state(at: now)
        let days = trial.days.filter { $0 <= now.day }
        let activeDays = days.filter { dayHistory.plans.planBreak(on: $0) == nil }
        let observations = activeDays.compactMap { day in
            dayHistory.checkIn(on: day).flatMap { trial.measure.value(in: $0.ratings) }.map {
                RandomisationTest.Observation(
                    day: day, value: $0, pair: (day - trial.from) / Trial.daysPerPair,
                    isStricter: trial.kind(on: day) == .stricter)
            }
        }
        let minutes = Self.minutes(
            of: trial, on: activeDays.filter { $0 < now.day }, usage: usage, dayHistory: dayHistory)
        func group(_ kind: Trial.Kind) -> Group {
            let ratings = observations.filter { $0.isStricter == (kind == .stricter) }.map(\.value)
            return Group(
                days: days.count { trial.kind(on: $0) == kind }, ratedDays: ratings.count,
                ratings: state == .running ? [] : ratings,
                minutes: minutes.filter { trial.kind(on: $0) == kind }.average
            )
        }
        (self.trial, self.state, stricter, usual) = (trial, state, group(.stricter), group(.usual))
        let hasEnoughRatings = [stricter, usual].allSatisfy { $0.ratedDays * 2 >= $0.days }
        estimate =
            state == .finished && hasEnoughRatings
            ? RandomisationTest.estimate(from: observations, pairs: trial.length.pairs) : nil
    }

    package var verdict: Finding.Verdict? { estimate?.verdict }

    package subscript(kind: Trial.Kind) -> Group { kind == .stricter ? stricter : usual }

    /// Returns the daily minutes on the targets of the trial's rule, for both kinds of Day.
    private static func minutes(of trial: Trial, on days: [Day], usage: [UsageInterval], dayHistory: DayHistory)
        -> DailyMinutes
    {
        let byDay = Dictionary(grouping: usage, by: \.day)
        let covered = days.flatMap { day -> [UsageInterval] in
            guard let dayUsage = byDay[day], let plan = dayHistory.plans.plan(on: day)?.draft else { return [] }
            return dayUsage.covered(by: trial.rule(beside: plan).resolved(among: plan.rules))
        }
        return DailyMinutes(usage, watched: Set(days.filter(dayHistory.isWatched))).filter(Set(days).contains)
            .counting(only: covered)
    }
}
