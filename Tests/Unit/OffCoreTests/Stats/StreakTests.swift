import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffRules

@Suite struct StreakTests {
    private func kept(_ count: Int) -> [DayState] { Array(repeating: .kept, count: count) }
    private func statuses(_ states: [DayState]) -> [DayStatus] {
        states.enumerated().map { DayStatus(day: Day(number: $0), state: $1, measured: nil) }
    }

    private func streakMetrics(_ states: [DayState]) -> [Int] {
        let streak = Streak(statuses(states))
        return [streak.current, streak.reserve, streak.bestEver, streak.totalDaysFollowed]
    }

    @Test func brokenDayDecrementsReserveAndPreservesStreak() {
        #expect(streakMetrics(kept(8) + [.broken] + kept(2)) == [10, 0, 10, 10])
        #expect(streakMetrics(kept(8) + [.broken] + kept(2) + [.broken]) == [0, 0, 10, 10])
    }

    @Test func reserveIsCappedAtTwoAndConsumedByUnknownDays() {
        #expect(streakMetrics(kept(28)) == [28, 2, 28, 28])
        #expect(streakMetrics(kept(28) + [.unknown, .unknown]) == [28, 0, 28, 28])
    }

    @Test func streakInvariantsHoldForRandomHistories() {
        var random = SeededRandom(seed: 4)
        for _ in 0..<300 {
            let states = (0..<random.number(in: 0...80)).map { _ in
                random.nextBool(0.7) ? .kept : random.pick(DayState.allCases)
            }
            let streak = Streak(statuses(states))
            #expect(streak.totalDaysFollowed == states.count { $0 == .kept })
            #expect(streak.current <= streak.bestEver && streak.bestEver <= streak.totalDaysFollowed)
            #expect(streak.reserve <= min(2, streak.current / 7))
            #expect(streak == Streak(statuses(states).filter { [.kept, .broken, .unknown].contains($0.state) }))
        }
    }

    @Test func dayStateFollowsPrecedenceOrder() {
        let answers: [(String, PlanAdherence)] = [
            ("09", .yes), ("10", .partly), ("11", .no), ("12", .no), ("14", .yes), ("19", .yes),
        ]
        let dayHistory = DayHistory(
            plans: PlanTimeline(
                versions: [plan(.weekdayDetox, from: "2026-03-09")],
                breaks: [BreakSnapshot(from: day("2026-03-12"), through: day("2026-03-12"))]),
            checkIns: answers.map {
                CheckInSnapshot(CheckInDraft(adherence: $1), day: day("2026-03-\($0)"), updatedAt: .distantPast)
            },
            today: day("2026-03-18"))
        let states = (day("2026-03-08")...day("2026-03-19")).map { dayHistory.status(of: $0).state }
        #expect(
            states == [
                .rest, .kept, .partly, .broken, .rest, .unknown, .rest, .rest, .unknown, .pending, .pending, .upcoming,
            ])
        #expect(dayHistory.months.map(\.rate) == [0.5])
    }

    @Test func monthWithoutAnswersHasNilRate() {
        let dayHistory = DayHistory(
            plans: PlanTimeline(versions: [plan(.evening, from: "2026-02-27")]), checkIns: [], today: day("2026-03-01"))
        #expect(dayHistory.months.map(\.rate) == [nil, nil])
        #expect(dayHistory.months.map { $0.count(of: .unknown) } == [1, 0])
    }
}
