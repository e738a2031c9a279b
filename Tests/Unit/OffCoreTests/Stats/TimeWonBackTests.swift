import Testing

@testable import OffCore
@testable import OffRules

struct TimeWonBackTests {
    private let days = HistoryFixture("kkkkkkk").using([30, 30, 0, 0, 0, 90, 90]).addingWatches([0, 1, 2, 3, 7])
    private let history = ["2026-02-20", "2026-02-23"].map {
        use(.instagram, "\($0) 10:00", minutes: 120, source: "firefox")
    }

    private func calculateTimeWonBack(_ days: HistoryFixture, history: [UsageInterval], estimate: Int?) -> TimeWonBack?
    {
        TimeWonBack(
            dayHistory: days.dayHistory,
            estimate: estimate.map { UsageEstimate(minutesPerDay: $0, savedOn: HistoryFixture.first) }
        ) { range in (history + days.records.usage).filter { range.contains($0.day) } }
    }

    @Test func browserHistoryIsComparedWithCompletedWatchedDays() throws {
        let other = [use(.reddit, "2026-02-20 15:00", minutes: 500, source: "firefox")]
        let time = try #require(calculateTimeWonBack(days, history: history + other, estimate: nil))
        #expect((time.basis, time.earlierDays, time.days, time.minutes) == (.history, 4, 4, 180))
        #expect(time.headline == "3 h won back")
    }

    @Test func incomparableSourceYieldsNil() {
        let export = [use(.instagram, "2026-02-20 10:00", minutes: 300, source: "instagram")]
        #expect(calculateTimeWonBack(days, history: export, estimate: nil) == nil)
        var byPhone = HistoryFixture("kk")
        byPhone.records.watches = [Watch(day: HistoryFixture.first, guardName: "Shortcuts", source: .phone)]
        #expect(calculateTimeWonBack(byPhone, history: history, estimate: nil) == nil)
        #expect(calculateTimeWonBack(HistoryFixture("kk"), history: history, estimate: 60) == nil)
    }

    @Test func sparseOrDisputedDataIsExcluded() {
        #expect(calculateTimeWonBack(days, history: [history[0]], estimate: nil) == nil)
        #expect(calculateTimeWonBack(days, history: history, estimate: 60)?.basis == .stated)
        var disputed = days
        disputed.records.watches[0].isPartial = true
        disputed.edit(1) { $0.measurementWrong = true }
        #expect(calculateTimeWonBack(disputed, history: [], estimate: 60)?.days == 2)
    }

    @Test func usageIncreaseIsReportedAsIncrease() {
        let time = calculateTimeWonBack(days, history: [], estimate: 5)
        #expect(time?.basis == .stated && time?.headline == "40 min more than before")
    }

    @Test func estimateExcludesDaysWhosePlanDroppedAnEstimatedApp() {
        var days = HistoryFixture("kkkk") { $0.apps = [.instagram, .youtube] }.addingWatches(0..<4)
        days.records.plans.append(plan(.evening, apps: [.instagram], from: "2026-03-03"))
        let time = calculateTimeWonBack(days, history: [], estimate: 120)
        #expect(time?.days == 1 && time?.minutes == 120)
    }

    @Test func estimateExcludesUseOfAnAppAddedLater() {
        var days = HistoryFixture("kk").using([20, 20]).addingWatches(0..<2)
        days.records.plans.append(plan(.evening, apps: [.instagram, .youtube], from: "2026-03-03"))
        days.records.usage.append(use(.youtube, "2026-03-03 20:00", minutes: 50))
        #expect(calculateTimeWonBack(days, history: [], estimate: 60)?.presentAverage == 20)
    }

    @Test func contradictedDayCountsOnlyAsALoss() throws {
        let days = HistoryFixture("kbpb").using([10, 0, 0, 100]).addingWatches(0..<4)
        let time = try #require(calculateTimeWonBack(days, history: [], estimate: 60))
        #expect((time.days, time.contradictedDayCount, time.minutes) == (2, 2, 10))
        #expect(
            calculateTimeWonBack(HistoryFixture("bbb").addingWatches(0..<3), history: history, estimate: nil) == nil)
    }

    @Test func measuredByNamesTheSources() {
        var days = HistoryFixture("kk")
        days.records.watches = [Watch(day: HistoryFixture.first, guardName: "Shortcuts", source: .phone)]
        #expect(calculateTimeWonBack(days, history: [], estimate: 60)?.measuredBy == .phone)
        #expect(calculateTimeWonBack(days.addingWatches([1]), history: [], estimate: 60)?.measuredBy == .mixed)
    }
}
