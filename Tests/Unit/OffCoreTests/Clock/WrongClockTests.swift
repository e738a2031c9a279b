import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules

@MainActor @Suite struct WrongClockTests {
    @Test(arguments: [true, false])
    func aYearBehindDeletesNoPlan(hasSavedHere: Bool) {
        let app = TestApp()
        if hasSavedHere { app.checkIn() }
        app.setClock(to: "2025-03-18 09:00")
        app.managers.plan.cancelPendingChange(at: app.now)
        #expect(app.managers.plan.error == .noPendingChange)
        app.changePlan { $0 = PlanDraft(.sleep, apps: [.instagram]) }
        app.setClock(to: "2026-03-18 09:00")
        #expect(app.managers.plan.timeline.firstDay == day("2026-03-02"))
        #expect(app.evaluateAccess("instagram.com") == "outsideHours main")
    }

    @Test(arguments: ["2026-03-16 10:00", "2026-03-15 10:00", "2025-03-16 10:00"])
    func goingBackGivesNoFreshMinutesAndNothingLooserBeforeWednesday(back: String) {
        let app = TestApp(at: "2026-03-17 10:00", plans: [plan(.halfHour) { $0.days = Weekday.mondayToFriday }])
        app.recordUsage(30, at: "instagram.com")
        app.setClock(to: back)
        #expect(app.evaluateAccess("instagram.com") == "budgetSpent main")
        #expect(app.managers.clock.warning != nil)
        #expect(app.changePlan { $0.firstRule.dailyMinutes = 90 } == nil)
        #expect(app.managers.plan.pendingPlan?.effectiveFrom == day("2026-03-18"))
        #expect(!app.managers.plan.addBreak(from: day("2026-03-17"), through: day("2026-03-17"), at: app.now))
        app.setClock(to: "2026-03-17 11:00")
        #expect(app.evaluateAccess("instagram.com") == "budgetSpent main" && app.managers.clock.warning == nil)
    }

    @Test func anotherZoneCannotMakeTodayARestDay() {
        let app = TestApp(zone: "Europe/Berlin")
        app.checkIn()
        app.clock.zone = zone("Pacific/Honolulu")
        app.managers.refresh()
        #expect(app.now.day == day("2026-03-17") && app.now.furthestDay == day("2026-03-18"))
        #expect(!app.managers.plan.addBreak(from: app.now.day + 1, through: app.now.day + 1, at: app.now))
    }

    @Test func afterAYearAheadAnEditChangesOnlyWhatItNames() {
        let app = TestApp(at: "2027-03-18 09:00")
        app.changePlan { $0.apply(.sleep) }
        app.setClock(to: "2026-03-18 09:00")
        app.changePlan { $0.reason = "Sleep" }
        app.setClock(to: "2026-03-19 09:00")
        #expect(
            app.managers.plan.activePlan?.reason == "Sleep"
                && app.evaluateAccess("instagram.com") == "outsideHours main")
    }

    @Test func sayingThatTheClockIsRightMakesTheChangeAsOfToday() {
        let app = TestApp(at: "2027-03-18 09:00")
        app.changePlan { $0.apply(.sleep) }
        app.setClock(to: "2026-03-18 09:00")
        #expect(app.managers.clock.confirm() != nil)
        app.managers.refresh()
        #expect(app.managers.clock.warning == nil)
        #expect(app.managers.plan.timeline.versions.map(\.effectiveFrom) == [day("2026-03-02"), day("2026-03-19")])
        #expect(app.database.records.plans.count(where: \.isSuperseded) == 1)
    }

    @Test(arguments: [(false, "2026-03-19"), (true, "2026-03-11")])
    func aTrialFromAYearAheadBeginsTomorrowUnlessOneIsRunning(isOneRunning: Bool, from: String) {
        let app = TestApp(at: "2026-03-10 09:00")
        let (trial, plan) = (app.managers.trial, app.managers.plan)
        if isOneRunning { trial.start(plans: plan.timeline, at: app.now) }
        app.setClock(to: "2027-03-18 09:00")
        #expect(trial.start(length: .twelveWeeks, plans: plan.timeline, at: app.now))
        app.setClock(to: "2026-03-18 09:00")
        #expect(app.managers.clock.confirm() != nil)
        app.managers.refresh()
        let remaining = trial.trials.remaining(from: app.now.day)
        #expect(remaining.map(\.from) == [day(from)] && trial.trials.latest(at: app.now) == remaining.first)
        #expect(remaining.first?.length == (isOneRunning ? .eightWeeks : .twelveWeeks))
    }

    @Test func aFirstPlanFromAYearAheadComesBackToo() {
        let app = TestApp(at: "2027-03-18 09:00", plans: [])
        app.changePlan { $0 = PlanDraft(.evening, apps: [.x]) }
        app.setClock(to: "2026-03-18 09:00")
        app.managers.clock.confirm()
        app.managers.refresh()
        #expect(app.managers.plan.timeline.versions.map(\.effectiveFrom) == [day("2026-03-18")])
    }
}
