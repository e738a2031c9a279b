import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffDesktop
@testable import OffFoundation
@testable import OffRules

/// The plan allows Instagram from 19:00 to 21:00. The fixture trial is stricter on 19–20 and 25–28 March.
@MainActor @Suite struct TrialTests {
    private func app(_ trials: Trial..., plans: [PlanSnapshot] = [plan(.evening)]) throws -> TestApp {
        let app = TestApp(plans: plans)
        try app.database.write { $0.trials = trials }
        app.managers.refresh()
        return app
    }

    private func progress(of app: TestApp) throws -> TrialProgress {
        try #require(app.managers.trial.trials.progress(plans: app.managers.plan.timeline, at: app.now))
    }

    @Test func trialStartsTomorrowAndRejectsSecondTrial() throws {
        let app = try app()
        let (manager, plans) = (app.managers.trial, app.managers.plan.timeline)
        #expect(!manager.start(plans: PlanTimeline(), at: app.now) && manager.error == .noPlan)
        #expect(!manager.start(rule("none"), plans: plans, at: app.now) && manager.error?.code == "noApps")
        #expect(manager.start(length: .twelveWeeks, plans: plans, at: app.now))
        let started = try #require(manager.trials.running(at: app.now))
        #expect(started.from == day("2026-03-19") && started.stricterFirst.count == 21)
        #expect(started.days.count { started.kind(on: $0) == .stricter } == 42)
        #expect(!manager.start(plans: plans, at: app.now) && manager.error == .trialRunning(through: day("2026-06-10")))
    }

    @Test(arguments: [
        ("03-18", "withinPlan"), ("03-19", "outsideHours Trial"), ("03-20", "outsideHours Trial"),
        ("03-21", "withinPlan"), ("03-24", "withinPlan"), ("03-25", "outsideHours Trial"), ("05-14", "withinPlan"),
    ])
    func trialRuleAppliesToGateDNSAndScheduleOnStricterDays(date: String, expected: String) throws {
        let app = try app(trial())
        let schedule = Schedule(app.managers.gate.current, at: app.now)
        app.setClock(to: "2026-\(date) 19:30")
        let isClosed = expected != "withinPlan"
        #expect(app.evaluateAccess("instagram.com") == expected)
        #expect(app.names.closed == (isClosed ? [.app(.instagram)] : []))
        let states = schedule.tracks.compactMap { $0.periods.first { $0.end > app.now.instant }?.state }
        #expect(states == [.open, isClosed ? .closed : .rest])
    }

    @Test func shieldsFollowAssignmentWithoutAppLaunch() throws {
        let phone = try SimulatedPhone()
        phone.managers.trial.start(rule("Trial", .instagram, .x), plans: phone.managers.plan.timeline, at: phone.now)
        phone.open()
        phone.pick([token("x")], for: .app(.x))
        phone.pick([token("instagram")], for: .app(.instagram))
        phone.open()
        let started = try #require(phone.managers.trial.trials.effective.first)
        for day in started.from...(started.end + 20) {
            phone.use(at: "\(day) 19:30")
            #expect(phone.closed == (started.kind(on: day) == .stricter ? ["instagram", "x"] : []), "\(day)")
        }
    }

    @Test func trialRuleNeverLoosensPlanRuleWithSameName() throws {
        let open = rule("Trial", .instagram) { ($0.boundary, $0.dailyMinutes) = (.anytime, 600) }
        let loose = try app(trial(rule: open), plans: [plan([rule("trial", .instagram)])])
        loose.setClock(to: "2026-03-19 19:30")
        #expect(loose.evaluateAccess("instagram.com") == "outsideHours trial")
        let whole = try app(trial(), plans: [plan([open])])
        whole.setClock(to: "2026-03-19 19:30")
        #expect(whole.evaluateAccess("instagram.com") == "outsideHours Trial 2")
    }

    @Test func breakSuspendsTrialButClockRollbackDoesNot() throws {
        let app = try app(trial())
        app.managers.plan.addBreak(from: day("2026-03-20"), through: day("2026-03-20"), at: app.now)
        app.setClock(to: "2026-03-20 19:30")
        #expect(try app.evaluateAccess("instagram.com") == "restDay" && progress(of: app).today == nil)
        let calendar = DayCalendar(settings: DaySettings(), systemZone: .gmt, latestDay: day("2026-03-25"))
        let behind = calendar.moment(at: instant("2026-03-24T19:30:00Z"))
        #expect(app.managers.gate.evaluate(.app(.app(.instagram)), at: behind).reason == .outsideHours)
    }

    @Test func trialRuleDoesNotAffectStreak() throws {
        let app = try app(trial())
        try app.database.write {
            $0.usage = [use(.instagram, "2026-03-19 19:00", minutes: 30)]
            $0.watches = [Watch(day: day("2026-03-19"), guardName: "Firefox")]
        }
        app.setClock(to: "2026-03-19 22:00")
        app.checkIn()
        let status = app.managers.stats.dayHistory.status(of: app.now.day)
        #expect(status.state == .kept && status.measured == .within)
    }

    @Test func assignmentIsHiddenUntilPreviousEvening() throws {
        let app = try app(trial())
        func until() -> String? {
            app.managers.gate.evaluate(.app(.app(.instagram)), at: app.now).until.map { "\($0.day) \($0.time)" }
        }
        app.setClock(to: "2026-03-20 17:59")
        #expect(try progress(of: app).tomorrow == nil && until() == nil)
        #expect(app.managers.gate.status(at: app.now).headline == "Closed today")
        app.setClock(to: "2026-03-20 18:00")
        #expect(try progress(of: app).detail == "This is day 2 of 56 in your trial. Tomorrow is a usual day.")
        #expect(until() == "2026-03-21 19:00")
        for (date, headline) in [("23", "Closed until 19:00 tomorrow"), ("24", "Closed")] {
            app.setClock(to: "2026-03-\(date) 22:00")
            #expect(app.managers.gate.status(at: app.now).headline == headline)
        }
    }

    @Test func stopTakesEffectTomorrowAndIsNoOpOnLastDay() throws {
        let (early, late) = try (app(trial()), app(trial()))
        early.setClock(to: "2026-03-19 19:30")
        #expect(early.managers.trial.stop(at: early.now))
        #expect(
            try progress(of: early).state == .stopped && early.evaluateAccess("instagram.com") == "outsideHours Trial")
        early.setClock(to: "2026-03-20 19:30")
        #expect(early.evaluateAccess("instagram.com") == "withinPlan")
        #expect(!early.managers.trial.stop(at: early.now) && early.managers.trial.error == .noTrial)

        late.setClock(to: "2026-05-13 12:00")
        #expect(late.managers.trial.stop(at: late.now))
        late.setClock(to: "2026-05-14 12:00")
        #expect(try progress(of: late).state == .finished)
    }

    @Test func earlierTrialSupersedesOverlappingTrialEvenAfterStop() throws {
        let (first, second) = (trial(), trial(from: "2026-03-21", createdAt: "2026-03-02 09:00"))
        let app = try app(second, first)
        #expect(app.managers.trial.trials.effective == [first])
        #expect(try progress(of: app).notice?.contains("set aside the other, of wellbeing from 21 March") == true)
        app.managers.trial.stop(at: app.now)
        #expect(app.managers.trial.trials.remaining(from: app.now.day).isEmpty)
    }

    @Test func redundantTrialRuleIsDetected() {
        let dayStart = time("04:00")
        let closed = plan([rule("one", .x), rule("other", .reddit)]).draft
        #expect(closed.alreadyEnforces(Trial.standardRule, dayStart: dayStart))
        #expect(!closed.alreadyEnforces(rule("more", .x, .tiktok), dayStart: dayStart))
        #expect(!plan(.evening).draft.alreadyEnforces(Trial.standardRule, dayStart: dayStart))
    }
}
