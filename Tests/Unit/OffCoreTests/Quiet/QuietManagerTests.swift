import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules

@MainActor @Suite struct QuietManagerTests {
    private let app = TestApp(at: "2026-03-21 10:00", plans: [plan([sixRules[1], sixRules[3]])])
    private var quiet: QuietManager { app.managers.quiet }

    @discardableResult private func start(_ minutes: Int) -> String? {
        quiet.start(minutes: minutes, plans: app.managers.plan.timeline, at: app.now)
        return quiet.error?.code
    }

    @Test func quietTimeBlocksPlanOnRestDayUntilEnd() {
        start(90)
        #expect([app.evaluateAccess("youtube.com"), app.evaluateAccess("x.com")] == ["quietTime", "notCovered"])
        #expect(app.managers.gate.evaluate(.app(.app(.youtube)), at: app.now).until?.time == time("11:30"))
        app.setClock(to: "2026-03-21 11:30")
        #expect(app.evaluateAccess("youtube.com") == "restDay")
    }

    @Test func quietTimeEndsActivePassesAndDeniesNewOnes() throws {
        try app.grantPass(at: "instagram.com")
        app.clock.now += 1
        start(2)
        #expect(try app.grantPass(at: "instagram.com") == .quietTime)
        app.clock.now += 61
        #expect(app.evaluateAccess("instagram.com") == "outsideHours instagram")
    }

    @Test func quietTimeIsExtendableAndCancellableOnlyInFirstMinute() {
        #expect(
            [start(0), start(1441), start(30), start(10)] == [
                "invalidQuietLength", "invalidQuietLength", nil, "quietRunsLonger",
            ])
        app.clock.now += 59
        #expect(quiet.end(at: app.now))
        #expect(app.evaluateAccess("youtube.com") == "restDay")
        start(30)
        app.clock.now += 60
        #expect(start(60) == nil)
        #expect(!quiet.end(at: app.now) && app.evaluateAccess("youtube.com") == "quietTime")
    }

    @Test func startUntilUsesNextOccurrenceOfTime() {
        quiet.start(until: time("09:00"), plans: app.managers.plan.timeline, at: app.now)
        #expect(quiet.running(at: app.now)?.end == instant("2026-03-22T09:00:00Z"))
    }

    @Test func clockRollbackDoesNotEndQuietTime() {
        start(30)
        app.setClock(to: "2026-03-21 09:00")
        #expect(!quiet.end(at: app.now) && app.evaluateAccess("youtube.com") == "quietTime")
    }
}
