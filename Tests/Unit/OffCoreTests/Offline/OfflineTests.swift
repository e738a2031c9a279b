import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffDesktop
@testable import OffFoundation
@testable import OffRules

@MainActor @Suite struct OfflineTests {
    private let app = TestApp()

    @discardableResult
    private func deliver(_ draft: CheckInDraft, for date: String, answered time: String) -> CheckInError? {
        let queuedCheckIn = OfflineCheckIn(draft, day: day(date), answeredAt: moment(time).instant)
        app.managers.checkIn.receive(queuedCheckIn, plans: app.managers.plan.timeline, at: app.now)
        return app.managers.checkIn.error
    }

    private func makeForecast(hasPasscode: Bool = false) -> OfflineForecast {
        OfflineForecast(gate: app.managers.gate.current, isAnswered: true, hasPasscode: hasPasscode, at: app.now)
    }

    @Test func queuedCheckInIsValidatedAgainstAnswerTime() {
        app.setClock(to: "2026-05-01 09:00")
        let kept = CheckInDraft(adherence: .yes)
        #expect(deliver(kept, for: "2026-03-18", answered: "2026-03-19 01:00") == nil)
        #expect(deliver(kept, for: "2026-03-19", answered: "2026-04-30 09:00") == .dayTooOld(day("2026-03-19")))
        #expect(deliver(kept, for: "2026-05-02", answered: "2026-05-02 09:00") == .futureDay(day("2026-05-02")))
        #expect(deliver(CheckInDraft(), for: "2026-05-01", answered: "2026-05-01 08:00") == .emptyCheckIn())
        #expect(app.database.records.checkIns.map(\.day) == [day("2026-03-18")])
    }

    @Test func laterServerEditWinsAndQueuedAnswerBecomesConflict() throws {
        app.checkIn(CheckInDraft(adherence: .no, mood: .bad))
        deliver(
            CheckInDraft(adherence: .yes, mood: .good, note: "Train"), for: "2026-03-18", answered: "2026-03-18 08:00")
        let answers = app.managers.checkIn.answers(on: day("2026-03-18"))
        #expect(answers.draft == CheckInDraft(adherence: .no, mood: .bad, note: "Train"))
        #expect(answers.checkIn?.otherEdits.map(\.draft) == [CheckInDraft(adherence: .yes)])
    }

    @Test func queuedAdherenceIsIgnoredOnRestDay() {
        let app = TestApp(plans: [plan(.weekdayDetox)])
        let sunday = OfflineCheckIn(
            CheckInDraft(adherence: .no, mood: .great), day: day("2026-03-15"),
            answeredAt: moment("2026-03-15 20:00").instant)
        #expect(app.managers.checkIn.receive(sunday, plans: app.managers.plan.timeline, at: app.now))
        #expect(app.database.records.checkIns.isEmpty && app.database.records.moods.map(\.value) == [5])
    }

    @Test func forecastHeadlinesMatchGateStatus() throws {
        let spans = try #require(makeForecast().personal).spans
        for hours in stride(from: 0.0, to: 30 * 24, by: 2.5) {
            let futureMoment = app.now.calendar.moment(at: app.now.instant + hours * 3600)
            #expect(
                spans.first { $0.end > futureMoment.instant }?.headline
                    == app.managers.gate.status(at: futureMoment).headline)
        }
        #expect(spans.prefix(2).map(\.headline) == ["Closed until 19:00", "Open until 21:00"])
    }

    @Test func forecastDaysEndAtDayStartAcrossDST() {
        let app = TestApp(at: "2026-03-27 12:00", zone: "Europe/Berlin")
        let days = OfflineForecast(gate: app.managers.gate.current, isAnswered: false, hasPasscode: true, at: app.now)
            .days
        #expect(days.prefix(2).map(\.end) == [moment("2026-03-28 03:00").instant, moment("2026-03-29 02:00").instant])
        #expect(days.count == 120)
    }

    @Test func forecastOmitsPersonalDataWhenPasscodeIsSet() {
        #expect(makeForecast(hasPasscode: true).personal == nil)
    }
}
