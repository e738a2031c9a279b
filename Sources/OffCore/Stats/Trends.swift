import Foundation
import OffFoundation
import OffRules

/// The statistics derived from recent pauses and usage.
///
/// Each is computed lazily, because every save recalculates the stats.
@MainActor
final class Trends {
    private let dayHistory: DayHistory
    private let streak: Streak
    private let urges: [UrgeSnapshot]
    private let usage: [UsageInterval]
    private let moods: [MoodSnapshot]
    private let now: Moment

    init(
        dayHistory: DayHistory, streak: Streak, urges: [UrgeSnapshot], usage: [UsageInterval], moods: [MoodSnapshot],
        at now: Moment
    ) {
        self.dayHistory = dayHistory
        self.streak = streak
        self.urges = urges
        self.usage = usage
        self.moods = moods
        self.now = now
    }

    private(set) lazy var nextResolutionTime: Date? = urges.compactMap(\.resolvesAt).filter { $0 > now.instant }.min()
    private(set) lazy var urgeTrend = UrgeWeek.trend(dayHistory: dayHistory, urges: trendPauses)
    private(set) lazy var urgePattern = UrgePattern(trendPauses, at: now)
    private(set) lazy var dailyMinutes = DailyMinutes(recent: usage, dayHistory: dayHistory)
    private(set) lazy var evidence = Evidence(dayHistory: dayHistory, minutes: dailyMinutes, moods: moods)
    private(set) lazy var moodAgainstUse =
        moods.isEmpty ? nil : MoodUsageComparison(moods: moods, minutes: dailyMinutes)
    private(set) lazy var weekDayCards: [DayCard] = {
        let pauses = pauses(from: dayHistory.today.monday)
        return dayHistory.today.week.map { DayCard(day: $0, dayHistory: dayHistory, urges: pauses, streak: streak) }
    }()

    private lazy var trendPauses = pauses(from: UrgeWeek.trendDays(today: dayHistory.today).lowerBound)

    private func pauses(from first: Day) -> [UrgeSnapshot] {
        urges.filter { $0.day >= first }.resolvingOutcomes(using: usage.filter { $0.day >= first }, at: now.instant)
    }
}

extension DailyMinutes {
    /// Includes the recent Days except today, whose usage is incomplete.
    package init(recent usage: [UsageInterval], dayHistory: DayHistory) {
        let days = dayHistory.today.recentDays
        self.init(usage, watched: dayHistory.watchedDays(in: days), in: days.lowerBound...(dayHistory.today - 1))
    }
}
