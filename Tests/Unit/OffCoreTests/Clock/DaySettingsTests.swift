import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage

@MainActor @Suite struct DaySettingsTests {
    @Test func checkInDayUsesLocalTimeZone() {
        let app = TestApp(at: "2026-03-18T09:00:00-05:00", zone: "America/Chicago")
        app.checkIn()
        app.setClock(to: "2026-03-18T23:30:00-05:00")
        #expect(app.managers.checkIn.hasCheckedInToday)
    }

    @Test func westwardZoneChangePreservesCheckInAndStreak() {
        let app = TestApp(at: "2026-03-18 20:00", zone: "Europe/London", plans: [plan(.evening, from: "2026-03-18")])
        app.checkIn()
        app.clock.zone = zone("America/Los_Angeles")
        app.setClock(to: "2026-03-19 06:00")
        #expect(app.checkIn() == .alreadyCheckedIn(day("2026-03-18")))
        #expect(app.managers.stats.streakMetrics.current == 1)
    }

    @Test func tickAdvancesDay() {
        let app = TestApp(at: "2026-03-16 23:50")
        app.checkIn()
        app.clock.now = instant("2026-03-17T08:00:00Z")
        app.managers.bootstrap.tick(app.managers)
        #expect(app.managers.clock.today == day("2026-03-17"))
        #expect(!app.managers.checkIn.hasCheckedInToday)
    }

    @Test func clockRollbackPreservesRecords() {
        let app = TestApp()
        app.checkIn()
        let before = app.database.records
        app.setClock(to: "2019-01-01 12:00")
        #expect(app.managers.stats.adherenceMonths.isEmpty)
        #expect(app.database.records == before)
        app.changePlan { $0.apply(.lunch) }
        #expect(app.database.records.plans.contains(before.plans[0]))
    }

    @Test func zoneChangeTakesEffectTomorrow() {
        let app = TestApp()
        app.managers.clock.changeDayRule(to: DayRule(zone: "Asia/Tokyo"), plans: app.managers.plan.timeline)
        #expect(app.now.time == time("09:00"))
        #expect(app.managers.clock.pendingDayChange?.effectiveFrom == day("2026-03-19"))
        app.setClock(to: "2026-03-19 04:00")
        #expect(app.now.time == time("13:00"))
    }

    @Test func laterDayStartDoesNotRevertToPreviousDay() {
        let app = TestApp()
        app.managers.clock.changeDayRule(to: DayRule(dayStart: time("06:00")), plans: app.managers.plan.timeline)
        app.setClock(to: "2026-03-19 05:00")
        #expect(app.now.day == day("2026-03-19"))
        app.setClock(to: "2026-03-20 05:00")
        #expect(app.now.day == day("2026-03-19"))
    }

    @Test func dayRuleChangeAppliesImmediatelyOnFirstDay() {
        let app = TestApp(plans: [plan(.evening, from: "2026-03-18")])
        app.managers.clock.changeDayRule(to: DayRule(zone: "Asia/Tokyo"), plans: app.managers.plan.timeline)
        #expect(app.now.time == time("18:00"))
    }

    @Test func changeDayRuleRejectsInvalidStartOrZone() {
        let clock = TestApp().managers.clock
        clock.changeDayRule(to: DayRule(dayStart: time("06:01")), plans: PlanTimeline())
        #expect(clock.error == .invalidDayStart(time("06:01")))
        clock.changeDayRule(to: DayRule(zone: "Mars/Olympus"), plans: PlanTimeline())
        #expect(clock.error == .unknownZone("Mars/Olympus"))
        #expect(clock.dayRule == DayRule())
    }
}
