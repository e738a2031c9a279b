import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage

@MainActor @Suite struct CheckInManagerTests {
    private let app = TestApp(plans: [plan(.weekdayDetox)])

    @Test func unansweredDaysListsEditablePlanDaysWithoutAnswer() {
        for date in ["2026-03-12", "2026-03-16"] { app.checkIn(on: date) }
        let days = app.managers.checkIn.unansweredDays(plans: app.managers.plan.timeline, today: app.now.day)
        #expect(days.map(\.dayOfMonth) == [18, 17, 13, 11])
    }

    @Test func saveUpdatesSortedCheckInsWithoutReload() {
        let manager = app.managers.checkIn
        for (daysAgo, answer) in zip([2, 0, 5, 1, 2, 0], [PlanAdherence.yes, .yes, .yes, .yes, .no, .partly]) {
            let (day, plans) = (app.now.day - daysAgo, app.managers.plan.timeline)
            let baseAnswers = manager.answers(on: day).draft.answers
            #expect(
                manager.save([.adherence(answer)], over: baseAnswers, on: day, isEdit: true, plans: plans, at: app.now))
            #expect(manager.checkIns == MockCheckInStore(app.database).loadCheckIns())
        }
        #expect(manager.checkIns.map(\.day.dayOfMonth) == [13, 16, 17, 18] && manager.hasCheckedInToday)
    }

    @Test func saveReportsSpecificValidationErrors() {
        #expect(app.checkIn(on: "2026-03-19") == .futureDay(day("2026-03-19")))
        #expect(app.checkIn(on: "2026-03-10") == .dayTooOld(day("2026-03-10")))
        #expect(app.checkIn(CheckInDraft(note: "Fine")) == .missingAdherence)
        #expect(app.checkIn(CheckInDraft(note: " \n"), on: "2026-03-15") == .emptyCheckIn())
        #expect(
            app.checkIn(CheckInDraft(adherence: .yes, note: String(repeating: "🌙", count: 2001)))
                == .noteTooLong(length: 2001))
        #expect(throws: CheckInError.invalidRating(.focus, "11")) { try Ratings(validating: [.focus: 11]) }
        #expect(app.database.records.checkIns.isEmpty)
        #expect(app.checkIn() == nil)
        #expect(app.checkIn()?.code == "alreadyCheckedIn")
    }

    @Test func saveAcceptsPreviousSevenDays() {
        #expect(
            app.checkIn(CheckInDraft(adherence: .no, note: String(repeating: "🌙", count: 2000)), on: "2026-03-11")
                == nil)
        #expect(!app.managers.checkIn.hasCheckedInToday)
    }

    @Test func saveIgnoresAdherenceOnRestDay() {
        #expect(app.checkIn(on: "2026-03-15") == .emptyCheckIn(ignored: .restDay(day("2026-03-15"))))
        app.checkIn(CheckInDraft(adherence: .no, ratings: ratings([.focus: 6])), on: "2026-03-15")
        #expect(app.managers.checkIn.checkIns.map(\.draft) == [CheckInDraft(ratings: ratings([.focus: 6]))])
    }

    @Test func editPreservesAdherenceOfDayThatBecameRestDay() throws {
        let sunday = day("2026-03-15")
        var records = Records()
        records.checkIns = [CheckInSnapshot(CheckInDraft(adherence: .yes), day: sunday, updatedAt: app.now.instant)]
        let manager = CheckInManager(store: MockCheckInStore(MockDatabase(records)))
        manager.save(
            [.note("Later"), .adherence(.no)], on: sunday, isEdit: true, plans: app.managers.plan.timeline, at: app.now)
        #expect(manager.checkIn(on: sunday)?.draft == CheckInDraft(adherence: .yes, note: "Later"))
    }

    @Test(arguments: [(CheckInManager.ConflictResolution.use, "Earlier"), (.remove, "Later")])
    func conflictCanBeResolvedOnDayOfAnyAge(settlement: CheckInManager.ConflictResolution, note: String) throws {
        let old = day("2024-01-05")
        let earlier = CheckInSnapshot(CheckInDraft(note: "Earlier"), day: old, updatedAt: app.now.instant - 60)
        let later = CheckInSnapshot(CheckInDraft(adherence: .yes, note: "Later"), day: old, updatedAt: app.now.instant)
        let merged = try CheckInSnapshot(CheckInSnapshot.kind.merge(earlier.copy, later.copy))
        try MockCheckInStore(app.database).update(on: old) { _ in merged }
        let id = try #require(merged.otherEdits.first).id

        let manager = app.managers.checkIn
        #expect(manager.resolveConflict(id, on: old, by: settlement, at: app.now))
        #expect(manager.checkIn(on: old)?.draft == CheckInDraft(adherence: .yes, note: note))
        #expect(manager.checkIn(on: old)?.otherEdits == [])
        manager.resolveConflict(id, on: old, by: settlement, at: app.now)
        #expect(manager.error == .alreadySettled(old))
    }

    @Test func editTimestampIsMonotonicAfterClockRollback() {
        app.checkIn()
        app.setClock(to: "2026-03-18 07:00")
        app.checkIn(CheckInDraft(adherence: .partly), isEdit: true)
        #expect(app.managers.checkIn.todayCheckIn?.adherence == .partly)
        #expect(app.managers.checkIn.todayCheckIn?.updatedAt == instant("2026-03-18T09:00:00.001Z"))
    }

    @Test func saveOnFullDiskReportsErrorAndChangesNoState() {
        app.database.writeError = .diskFull(path: "off.sqlite")
        #expect(app.checkIn()?.code == "diskFull")
        #expect(!app.managers.checkIn.hasCheckedInToday)
    }
}
