import Foundation
import OffApp
import OffCore
import OffFoundation
import OffInsight
import OffRules
import Testing

@MainActor struct InsightManagerTests {
    private let week = HistoryFixture.week

    private func makeManagers(_ days: HistoryFixture) -> (AppManagers, MockDatabase) {
        let database = MockDatabase(days.records)
        let managers = AppManagers(storage: .mock(database), clock: MockClock(now: days.now.instant))
        managers.refresh()
        return (managers, database)
    }

    private func model(notes: Bool = false, _ answer: @escaping @Sendable (Prompt) async -> Result<String, AIError>)
        -> ConsentedModel
    {
        ConsentedModel(name: "mock", service: .success(MockAIService(handler: answer)), includesNotes: notes)
    }

    private func recordBrokenDay(_ managers: AppManagers) {
        let draft = CheckInDraft(adherence: .no)
        #expect(
            managers.checkIn.save(
                draft.answers, on: week + 6, isEdit: true, plans: managers.plan.timeline, at: managers.clock.now))
        managers.refresh()
    }

    @Test func availabilityRequiresCompletedWeekWithFourCheckIns() {
        #expect(makeManagers(HistoryFixture("kkkkkk")).0.insight.availability == .notYet)
        #expect(
            makeManagers(HistoryFixture("kkkkkkk k.k...k")).0.insight.availability
                == .missingCheckIns(week: week, missing: 1))
        #expect(makeManagers(HistoryFixture("kkkkkkk k.k..kk kkkkkk")).0.insight.availability == .available(week: week))
    }

    @Test func insightIsStoredOnFirstOpen() {
        let (managers, database) = makeManagers(HistoryFixture("kkkkkkk kkkkkkk"))
        #expect(managers.insight.weeks == [week, week - 7])
        #expect(managers.insight.unreadWeek == week)
        #expect(database.records.insights.isEmpty)
        managers.insight.open(week, model: nil)
        let stored = database.records.insights
        managers.insight.open(week, model: nil)
        #expect(stored.map(\.generatedBy) == ["off"])
        #expect(database.records.insights == stored)
        #expect(managers.insight.unreadWeek == nil)
    }

    @Test func checkInEditRegeneratesStoredInsight() {
        let (managers, database) = makeManagers(HistoryFixture("kkkkkkk kkkkkkk"))
        managers.insight.open(week, model: nil)
        recordBrokenDay(managers)
        #expect(database.records.insights.first?.text.contains("on 6 of 7 days") == true)
    }

    @Test func importedInsightTextIsPreserved() {
        var days = HistoryFixture("kkkkkkk kkkkkkk")
        days.records.insights = [InsightSnapshot(week: week, text: "A fine week.", generatedBy: "off")]
        let (managers, database) = makeManagers(days)
        managers.insight.open(week, model: nil)
        #expect(managers.insight.insight(for: week)?.passages.map(\.body) == ["A fine week."])
        #expect(database.records.insights == days.records.insights)
    }

    @Test func modelRewritesLastWeekOnce() async {
        let (managers, database) = makeManagers(HistoryFixture("kkkkkkk kkkkkkk"))
        managers.insight.open(week, model: model { _ in .success("All 7 days.") })
        #expect(managers.insight.attempts[week] == .running(model: "mock"))
        await managers.insight.waitForGeneration(week)
        managers.insight.open(week, model: model { _ in .success("Other words.") })
        #expect(managers.insight.attempts.isEmpty)
        #expect(database.records.insights.map { [$0.text, $0.generatedBy] } == [["All 7 days.", "mock"]])
    }

    @Test func modelOutputWithNumberFromNoteIsRejected() async {
        var days = HistoryFixture("kkkkkkk kkkkkkk")
        days.edit(8) { $0.note = "Ran 42 km" }
        let insights = makeManagers(days).0.insight
        insights.open(
            week, model: model(notes: true) { .success($0.message.contains("Ran 42 km") ? "You ran 42 km." : "") })
        await insights.waitForGeneration(week)
        #expect(insights.attempts[week] == .failed(.inventedNumber("42")))
        #expect(insights.insight(for: week)?.snapshot.isBuiltInText == true)
        #expect(!days.metrics.prompt(includingNotes: false).message.contains("Ran"))
    }

    @Test func modelResponseIsDiscardedAfterMetricsChange() async {
        let (managers, _) = makeManagers(HistoryFixture("kkkkkkk kkkkkkk"))
        managers.insight.open(week, model: model { _ in .success("All 7 days.") })
        recordBrokenDay(managers)
        await managers.insight.waitForGeneration(week)
        #expect(managers.insight.attempts[week] == .failed(.metricsChanged))
    }

    @Test func cancelledRequestKeepsTemplateText() async {
        let insights = makeManagers(HistoryFixture("kkkkkkk kkkkkkk")).0.insight
        insights.open(week, model: model { _ in .success("All 7 days.") })
        insights.cancelGeneration(week)
        for _ in 0..<20 { await Task.yield() }
        #expect(insights.attempts[week] == .failed(.network(.cancelled)))
        #expect(insights.insight(for: week)?.snapshot.isBuiltInText == true)
    }

    @Test func requestIsCancelledByConsentWithdrawalButNotByRefresh() async throws {
        let (managers, database) = makeManagers(HistoryFixture("kkkkkkk kkkkkkk"))
        let otherProcess = AIManager(storage: .mock(database), client: MockHTTPClient(), clock: SystemClock())
        otherProcess.save(AISettings(.claude), at: managers.clock.now)
        #expect(otherProcess.giveConsent(includingNotes: false, at: managers.clock.now))
        managers.refresh()
        managers.insight.open(week, model: model { _ in .success("All 7 days.") })
        managers.refresh()
        #expect(managers.insight.attempts[week] == .running(model: "mock"))

        otherProcess.withdrawConsent()
        managers.applyChanges()
        for _ in 0..<20 { await Task.yield() }
        #expect(managers.insight.attempts.isEmpty)
        #expect(database.records.insights.map(\.generatedBy) == ["off"])
    }

    @Test func oldWeekInsightRequiresLoadedUsage() {
        var days = HistoryFixture("kkkkkkk kkkkkkk")
        days.records.usage = [use(.instagram, "\(week) 19:00", minutes: 25)]
        let later = MockClock(now: days.now.instant + 365 * 86_400)
        let managers = AppManagers(storage: .mock(MockDatabase(days.records)), clock: later)
        managers.refresh()
        managers.insight.loadActivity([week], urges: managers.urge.readPauses) { _ in throw StorageError.databaseBusy }
        #expect(managers.insight.error == .storage(.databaseBusy))
        #expect(managers.insight.insight(for: week) == nil)

        managers.insight.loadActivity([week], urges: managers.urge.readPauses, usage: managers.usage.readIntervals)
        #expect(managers.insight.insight(for: week)?.metrics.use?.minutes == 25)
    }

    @Test func insightIsAvailableWhenSaveFails() {
        let (managers, database) = makeManagers(HistoryFixture("kkkkkkk kkkkkkk"))
        database.writeError = StorageError(errno: ENOSPC, path: "off.sqlite")
        managers.insight.open(week, model: nil)
        #expect(managers.insight.error != nil)
        #expect(managers.insight.insight(for: week)?.headline == "Every plan day kept")
    }
}
