import Foundation
import Observation
import OffFoundation
import OffRules

/// Computes statistics from the other Managers' records. It persists nothing.
@MainActor @Observable
package final class StatsManager {
    package private(set) var dayHistory = DayHistory(plans: PlanTimeline(), checkIns: [], today: Day(number: 0))
    package private(set) var streakMetrics = Streak([])
    /// The adherence of each month, oldest first.
    package private(set) var adherenceMonths: [AdherenceMonth] = []
    /// The statuses of the current week, from Monday to Sunday.
    package private(set) var weekDays: [DayStatus] = []
    package private(set) var timeWonBack: TimeWonBack?

    private var trends: Trends?
    private var trials: TrialOutcomes?

    package init() {}

    package var isTodayPending: Bool { weekDays.contains { $0.day == dayHistory.today && $0.state == .pending } }
    package var weekDayCards: [DayCard] { trends?.weekDayCards ?? [] }
    /// The urge statistics of the last eight weeks, oldest first.
    package var urgeTrend: [UrgeWeek] { trends?.urgeTrend ?? [] }
    /// The distribution of urges in those weeks by time and need.
    package var urgePattern: UrgePattern? { trends?.urgePattern }
    package var evidence: Evidence? { trends?.evidence }
    /// The outcome of the running or latest trial.
    package var trialOutcome: TrialOutcome? { trials?.latest }
    package var earlierTrialOutcomes: [TrialOutcome] { trials?.earlier ?? [] }
    /// The minutes of each recent Day before today.
    package var dailyMinutes: DailyMinutes? { trends?.dailyMinutes }
    package var moodAgainstUse: MoodUsageComparison? { trends?.moodAgainstUse }

    /// Returns the card of `day`. `pauses` and `usage` must include `day` and the next Day.
    package func card(for day: Day, pauses: [UrgeSnapshot], usage: [UsageInterval], at now: Moment) -> DayCard {
        DayCard(
            day: day, dayHistory: dayHistory, urges: pauses.resolvingOutcomes(using: usage, at: now.instant),
            streak: streakMetrics)
    }

    /// Returns whether an abandoned pause has become resolvable by `now`, which makes the trends stale.
    package func hasResolvedPause(by now: Moment) -> Bool {
        trends?.nextResolutionTime.map { $0 <= now.instant } ?? false
    }

    package func recalculate(dayHistory: DayHistory) {
        self.dayHistory = dayHistory
        adherenceMonths = dayHistory.months
        streakMetrics = Streak(adherenceMonths.lazy.flatMap(\.days))
        weekDays = dayHistory.today.week.map(dayHistory.status(of:))
    }

    package func recalculateTimeWonBack(estimate: UsageEstimate?, readUsage: (ClosedRange<Day>) -> [UsageInterval]) {
        timeWonBack = TimeWonBack(dayHistory: dayHistory, estimate: estimate, readUsage: readUsage)
    }

    package func recalculateTrials(_ all: Trials, usage: (ClosedRange<Day>) -> [UsageInterval], at now: Moment) {
        trials = all.latest(at: now).map {
            TrialOutcomes(
                all, dayHistory: dayHistory, usage: usage(DailyMinutes.paddedRange(around: $0.from...$0.end)), at: now)
        }
    }

    /// Replaces the trends, which are computed lazily. The records must cover `recentDays`.
    package func recalculateTrends(urges: [UrgeSnapshot], usage: [UsageInterval], moods: [MoodSnapshot], at now: Moment)
    {
        trends = Trends(
            dayHistory: dayHistory, streak: streakMetrics, urges: urges, usage: usage, moods: moods, at: now)
    }
}
