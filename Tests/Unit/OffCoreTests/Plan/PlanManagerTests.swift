import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules

@MainActor @Suite struct PlanManagerTests {
    private let app = TestApp()
    private var manager: PlanManager { app.managers.plan }

    @Test func tighterChangeAppliesToday() {
        app.changePlan { $0.firstRule.apps.append(.x) }
        #expect(manager.activePlan?.firstRule.apps == [.instagram, .x])
        #expect(manager.pendingPlan == nil)
        #expect(manager.timeline.plan(on: day("2026-03-17"))?.firstRule.apps == [.instagram])
    }

    @Test func looserChangeIsDeferredButTextAppliesImmediately() {
        app.changePlan {
            $0.apply(.sleep)
            $0.reason = "Sleep"
        }
        #expect(manager.activePlan?.name == "Evenings only")
        #expect(manager.activePlan?.reason == "Sleep")
        #expect(manager.activePlan?.firstRule.boundary == .windows([window("19:00", "21:00")]))
        #expect(manager.pendingPlan?.effectiveFrom == day("2026-03-19"))
        app.setClock(to: "2026-03-19 04:00")
        #expect(manager.activePlan?.name == "Better sleep")
        #expect(manager.pendingPlan == nil)
    }

    @Test func customNameAppliesImmediately() {
        app.changePlan { ($0.name, $0.firstRule.days) = ("Mine", [.mon]) }
        #expect(manager.activePlan?.name == "Mine")
    }

    @Test func presetNameResetsWhenHoursChange() {
        var draft = PlanDraft(.evening)
        draft.firstRule.boundary = .after(time("08:00"))
        draft.updateDefaultName()
        #expect(draft.name == "My plan")
    }

    @Test func presetNameResetsWhenDefiningLimitOrDaysChange() {
        func name(of preset: PlanPreset, after edit: (inout Rule) -> Void) -> String {
            var draft = PlanDraft(preset)
            edit(&draft.firstRule)
            draft.updateDefaultName()
            return draft.name
        }
        #expect(name(of: .halfHour) { $0.dailyMinutes = 90 } == "My plan")
        #expect(name(of: .weekdayDetox) { $0.days = [.sun] } == "My plan")
        #expect(name(of: .evening) { $0.dailyMinutes = 90 } == "Evenings only")
    }

    @Test func neverBoundaryClearsLimits() {
        var rules = PlanDraft(.halfHour).firstRule
        rules.setBoundary(.after(time("12:00")))
        #expect(rules.dailyMinutes == 30)
        rules.setBoundary(.never)
        #expect(rules.dailyMinutes == nil)
    }

    @Test func newChangeReplacesPendingChange() {
        app.changePlan { $0.apply(.sleep) }
        app.changePlan { $0.apply(.lunch) }
        #expect(manager.pendingPlan?.name == "Lunch break")
        app.changePlan { $0.firstRule.boundary = .never }
        #expect(manager.pendingPlan == nil)
        #expect(manager.timeline.plan(on: day("2026-03-19"))?.firstRule.boundary == .never)
    }

    @Test func pendingChangeCanBeCancelledOnce() {
        app.changePlan { $0.apply(.sleep) }
        #expect(manager.cancelPendingChange(at: app.now))
        #expect(manager.timeline.plan(on: day("2026-03-19"))?.name == "Evenings only")
        manager.cancelPendingChange(at: app.now)
        #expect(manager.error == .noPendingChange)
    }

    @Test func savingUnchangedPlanAddsNoVersion() {
        app.changePlan { _ in }
        #expect(manager.planHistory.count == 1)
    }

    @Test func lastSaveWinsOnFirstDayWithEqualTimestamps() {
        let app = TestApp(plans: [])
        for preset in PlanPreset.allCases {
            app.changePlan { $0 = PlanDraft(preset, apps: [.x]) }
            #expect(app.managers.plan.activePlan?.name == preset.name)
        }
    }

    @Test func planChangePreservesPastKeptDays() {
        let app = TestApp(at: "2026-03-08 20:00")
        for date in 2...8 { app.checkIn(on: "2026-03-0\(date)") }
        app.changePlan { ($0.firstRule.days, $0.firstRule.dailyMinutes) = ([.sat], 10) }
        app.setClock(to: "2026-03-09 12:00")
        #expect(app.managers.stats.adherenceMonths[0].count(of: .kept) == 7)
    }

    @Test func saveRejectsInvalidPlanWithSpecificError() {
        #expect(app.changePlan { $0.firstRule.apps = [] } == .noApps)
        #expect(app.changePlan { $0.firstRule.days = [] } == .noDays)
        #expect(app.changePlan { $0.firstRule.boundary = .anytime } == .anytimeNeedsLimit)
        #expect(app.changePlan { $0.firstRule.boundary = .windows([]) } == .noWindows)
        #expect(
            app.changePlan { $0.firstRule.boundary = .windows([window("09:00", "09:00")]) }
                == .emptyWindow(time("09:00")))
        #expect(app.changePlan { $0.firstRule.dailyMinutes = 0 } == .invalidMinutes(0))
        #expect(app.changePlan { $0.firstRule.dailyOpens = -1 } == .invalidOpens(-1))
        #expect(app.changePlan { $0.firstRule.feedsOnly = [.x] } == .feedsOnlyWithoutApp(.x))
        #expect(app.changePlan { $0.name = "  " } == .noName)
        #expect(
            app.changePlan { $0.reason = String(repeating: "a", count: 2001) }
                == .textTooLong(field: "reason", limit: 2000))
        #expect(app.database.records.plans.count == 1)
    }

    @Test func addBreakValidatesDateRange() {
        func add(_ from: String, _ through: String) -> PlanError? {
            manager.addBreak(from: day(from), through: day(through), at: app.now)
            return manager.error
        }
        #expect(add("2026-03-18", "2026-03-20") == .breakTooSoon)
        #expect(add("2026-03-21", "2026-03-20") == .breakEndsBeforeStart)
        #expect(add("2026-03-19", "2028-03-20") == .breakTooLong)
        #expect(add("2026-03-19", "2026-03-20") == nil)
        #expect(add("2026-03-20", "2026-03-22") == .breakOverlaps(from: day("2026-03-19"), through: day("2026-03-20")))
    }

    @Test func endBreakKeepsPastDaysAsRestDays() throws {
        manager.addBreak(from: day("2026-03-19"), through: day("2026-03-29"), at: app.now)
        app.setClock(to: "2026-03-21 10:00")
        manager.endBreak(id: try #require(manager.breaks.first).id, at: app.now)
        #expect((19...21).map { manager.timeline.isPlanDay(day("2026-03-\($0)")) } == [false, false, true])
    }
}
