import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules

struct DayStateTests {
    @Test func dayStateCombinesAnswerAndMeasurement() {
        var days = HistoryFixture("kkkkpb.. ..").using([5, 6, 6, 60, 0, 0, 0, 6], from: 10).addingWatches([
            0, 1, 2, 4, 5, 6, 7, 9,
        ])
        days.edit(2) { $0.measurementWrong = true }
        let statuses = (0..<10).map { days.dayHistory.status(of: HistoryFixture.first + $0) }
        #expect(
            statuses.map(\.state) == [
                .kept, .partly, .kept, .kept, .partly, .broken, .unknown, .unknown, .unknown, .pending,
            ])
        #expect(
            statuses.map(\.measured) == [
                .within, .beyond, .beyond, nil, .within, .within, .within, .beyond, nil, .within,
            ])
        #expect(days.dayHistory.daysToConfirm == [HistoryFixture.first + 6, HistoryFixture.first + 9])
        #expect(
            DayCard(day: HistoryFixture.first + 1, dayHistory: days.dayHistory, urges: []).remarks == [
                "Off measured 6 minutes, all beyond your plan.",
                "You answered yes, so it counts as partly kept and your streak waits.",
            ])
    }

    @Test func unansweredDaysWithinPlanPreserveStreak() {
        let days = HistoryFixture(String(repeating: "k", count: 19) + "..........")
        func streak(_ days: HistoryFixture) -> Streak { Streak(days.dayHistory.months.flatMap(\.days)) }
        #expect(
            streak(days).current == 0
                && streak(days).coveredDays == [HistoryFixture.first + 19, HistoryFixture.first + 20])
        #expect(streak(days.addingWatches(19..<29)).summary == "19 days, 2 in reserve")
    }

    @Test func evidenceCountsContradictedAnswerAsBroken() {
        let days = HistoryFixture("kkkkkk").rating(.focus, "555555").using([30, 30], from: 10).addingWatches(0..<6)
        let finding = days.evidence.findings.first { $0.measure == .attribute(.focus) }
        #expect(finding?.days == 4 && finding?.otherDays == 2)
    }

    @Test func abandonedPauseCountsAsResistedUnlessUsageFollows() {
        let at = instant("2026-03-17T10:00:00Z")
        let abandonedPause = UrgeSnapshot(at: at, day: day("2026-03-17"), app: .app(.instagram))
        func outcome(_ usage: [UsageInterval] = [], _ others: [UrgeSnapshot] = [], after seconds: Double = 300)
            -> UrgeOutcome
        {
            ([abandonedPause] + others).resolvingOutcomes(using: usage, at: at + seconds)[0].outcome
        }
        #expect(outcome() == .resisted && outcome(after: 299) == .abandoned)
        #expect(outcome([use(.instagram, "2026-03-17 10:04", minutes: 1)]) == .abandoned)
        #expect(
            outcome([use(.instagram, "2026-03-17 09:50", minutes: 10), use(.x, "2026-03-17 10:01", minutes: 1)])
                == .resisted)
        let pass = UrgeSnapshot(
            at: at + 180, day: abandonedPause.day, app: abandonedPause.app, outcome: .gaveIn,
            pass: .init(start: at + 200, end: at + 500))
        #expect(outcome([], [pass]) == .abandoned)
        #expect(
            [UrgeSnapshot(at: at, day: abandonedPause.day)].resolvingOutcomes(using: [], at: at + 999)[0].outcome
                == .abandoned)
    }

    @MainActor @Test func tickUpdatesUrgeTrendForAbandonedPause() throws {
        let app = TestApp()
        _ = try app.pause(at: "https://instagram.com")
        app.managers.applyChanges()
        #expect(app.managers.stats.urgeTrend.last?.resisted == 0)
        app.clock.now += 300
        app.managers.bootstrap.tick(app.managers)
        #expect(app.managers.stats.urgeTrend.last?.resisted == 1)
    }
}
