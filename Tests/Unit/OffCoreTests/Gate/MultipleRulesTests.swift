import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules

@MainActor @Suite struct MultipleRulesTests {
    @Test(arguments: [
        ("2026-03-18 10:00", "tiktok.com", "outsideHours main"),
        ("2026-03-18 19:30", "instagram.com", "withinPlan"),
        ("2026-03-18 10:00", "youtube.com/watch?v=1", "withinPlan"),
        ("2026-03-18 10:00", "m.youtube.com/Shorts/1", "outsideHours shorts"),
        ("2026-03-21 10:00", "youtube.com/shorts/1", "outsideHours shorts"),
        ("2026-03-18 10:00", "reddit.com/r/all", "outsideHours work"),
        ("2026-03-18 10:00", "reddit.com/r/swift/top", "withinPlan"),
        ("2026-03-18 23:30", "reddit.com/r/swift/top", "outsideHours night"),
        ("2026-03-21 23:30", "www.news.example", "outsideHours night"),
        ("2026-03-18 23:30", "x.com", "notCovered"),
    ])
    func addressIsBlockedIfAnyRuleBlocks(at: String, text: String, expected: String) {
        #expect(TestApp(at: at, plans: [plan(sixRules)]).evaluateAccess(text) == expected)
    }

    @Test func reasonIsRestDayWhenNoCoveringRuleIsActive() {
        #expect(
            TestApp(at: "2026-03-21 10:00", plans: [plan(Array(sixRules.dropLast()))]).evaluateAccess("reddit.com")
                == "restDay")
    }

    @Test func untilIsNextChangeOfCombinedDecision() {
        let app = TestApp(
            at: "2026-03-18 10:00",
            plans: [plan(sixRules + [rule("late", .reddit) { $0.boundary = .after(time("18:00")) }])])
        #expect(app.managers.gate.evaluate(.app(.app(.reddit)), at: app.now).until?.time == time("18:00"))
    }

    @Test func usageCountsPerCoveringRuleAndOnceInTotal() {
        let shorts = rule("shorts") {
            ($0.sites, $0.boundary, $0.dailyMinutes) = ([domain("youtube.com/shorts")], .anytime, 10)
        }
        let app = TestApp(plans: [plan([sixRules[3], shorts])])
        app.recordUsage(10, at: "youtube.com/shorts/1")
        #expect(
            [app.evaluateAccess("youtube.com/shorts/2"), app.evaluateAccess("youtube.com")] == [
                "budgetSpent shorts", "withinPlan",
            ])
        #expect(app.managers.gate.usageTotals(on: app.now.day).minutes == 10)
        app.setClock(to: "2026-03-18 09:35")
        app.recordUsage(35, at: "youtube.com/watch")
        #expect(app.evaluateAccess("youtube.com") == "budgetSpent youtube")
        #expect(app.managers.gate.usageTotals(on: app.now.day).opens == 1)
    }

    @Test func feedsOnlyRuleCountsOnlyFeedUsage() {
        let feeds = rule("feeds", .youtube) { ($0.feedsOnly, $0.boundary, $0.dailyMinutes) = ([.youtube], .anytime, 5) }
        let app = TestApp(plans: [plan([feeds, sixRules[3]])])
        app.recordUsage(20, at: "youtube.com/watch")
        #expect(app.evaluateAccess("youtube.com") == "withinPlan")
        app.setClock(to: "2026-03-18 09:05")
        app.recordUsage(5, at: "youtube.com")
        #expect(
            [app.evaluateAccess("youtube.com"), app.evaluateAccess("youtube.com/watch")] == [
                "budgetSpent feeds", "withinPlan",
            ])
    }

    @Test func wholePlanRuleCoversEntireAppsButOnlyListedPaths() {
        let some = rule("some", .youtube) { ($0.feedsOnly, $0.sites) = ([.youtube], [domain("google.com/news")]) }
        let app = TestApp(at: "2026-03-18 23:30", plans: [plan([some, sixRules[5]])])
        #expect(
            [app.evaluateAccess("youtube.com/watch"), app.evaluateAccess("google.com/maps")] == [
                "outsideHours night", "notCovered",
            ])
    }

    @Test func passDoesNotOverrideStrictRule() throws {
        let app = TestApp(at: "2026-03-18 23:30", plans: [plan(sixRules)])
        #expect(try app.grantPass(at: "youtube.com/shorts/1") == .strictPlan)
        #expect(try app.grantPass(at: "youtube.com/watch") == nil)
        #expect(
            [app.evaluateAccess("youtube.com/watch"), app.evaluateAccess("youtube.com/shorts/1")] == [
                "pass", "outsideHours shorts",
            ])
    }

    @Test func passCountsOnlyAgainstTheRulesThatItOverrode() throws {
        let hours = rule("hours", .reddit) { $0.boundary = .closed([window("09:00", "23:00")]) }
        let limit = rule("limit", .reddit) { ($0.boundary, $0.dailyMinutes) = (.anytime, 10) }
        var rules = [hours, limit, sixRules[5]]
        for index in rules.indices { rules[index].dailyPasses = 3 }
        let app = TestApp(at: "2026-03-18 10:00", plans: [plan(rules)])
        func getPassesLeft() -> [Int?] { app.managers.gate.current.ruleStatuses(at: app.now).map(\.passesLeft) }

        #expect(try app.grantPass(at: "reddit.com") == nil)
        #expect(getPassesLeft() == [2, 3, 3])
        app.setClock(to: "2026-03-18 22:57")
        app.recordUsage(10, at: "reddit.com")
        #expect(try app.grantPass(at: "reddit.com") == nil)
        #expect(getPassesLeft() == [1, 2, 3])
        app.setClock(to: "2026-03-18 23:01")
        #expect(getPassesLeft() == [1, 2, 2])
    }

    @Test func passLimitResetsNextDay() throws {
        let app = TestApp(plans: [plan([rule("two", .x, .reddit) { $0.dailyPasses = 2 }])])
        #expect(try [app.grantPass(at: "x.com"), app.grantPass(at: "reddit.com")] == [nil, nil])
        app.setClock(to: "2026-03-18 12:00")
        #expect(try app.grantPass(at: "x.com") == .noPassesLeft(rule: "two"))
        app.setClock(to: "2026-03-19 09:00")
        #expect(try app.grantPass(at: "x.com") == nil)
    }

    @Test func pauseConfirmationStartsSessionWithoutPass() throws {
        let app = TestApp(plans: [
            plan([rule("think", .x) { ($0.boundary, $0.pausesFirst, $0.isStrict) = (.anytime, true, true) }])
        ])
        #expect(app.evaluateAccess("x.com") == "pauseFirst think")
        #expect(
            app.managers.urge.confirmPause(
                from: try app.pause(at: "x.com").id, gate: app.managers.gate.current, at: app.now))
        #expect(app.evaluateAccess("x.com") == "withinPlan")
        app.setClock(to: "2026-03-18 09:20")
        app.recordUsage(19, at: "x.com")
        #expect(app.evaluateAccess("x.com") == "withinPlan")
        app.setClock(to: "2026-03-18 09:26")
        #expect(app.evaluateAccess("x.com") == "pauseFirst think")
        #expect(app.database.records.urges.map(\.outcome) == [.proceeded] && app.managers.urge.passes.isEmpty)
    }

    @Test func pauseConfirmationFailsForBlockedTarget() throws {
        let app = TestApp()
        app.managers.urge.confirmPause(
            from: try app.pause(at: "instagram.com").id, gate: app.managers.gate.current, at: app.now)
        #expect(app.managers.urge.error == .passRequired)
    }
}
