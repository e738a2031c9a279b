import Testing

@testable import OffApp
@testable import OffCore
@testable import OffRules

@MainActor @Suite struct RuleStateTests {
    private func statusTexts(_ app: TestApp, _ index: Int) -> [String] {
        let status = app.managers.gate.status(at: app.now)
        return [status.headline, status.state(of: status.ruleStatuses[index], at: app.now).text]
    }

    @Test func ruleStateIsClosedWhenAnotherRuleBlocksAllItsTargets() {
        let app = TestApp(at: "2026-03-18 22:00", plans: [plan(sixRules)])
        #expect(statusTexts(app, 3) == ["Partly closed now", "45 minutes left"])
        app.setClock(to: "2026-03-18 23:30")
        #expect(statusTexts(app, 3) == ["All closed now", "Closed by “night”"])
    }

    @Test func openRuleStateShowsEarlierOfLimitAndWindowEnd() {
        let app = TestApp(at: "2026-03-18 22:00", plans: [plan(sixRules)])
        app.recordUsage(5, at: "instagram.com")
        #expect(statusTexts(app, 1)[1] == "15 minutes left")
        app.setClock(to: "2026-03-18 22:50")
        #expect(statusTexts(app, 1)[1] == "Open until 23:00")
    }

    @Test func stateGivesTheGatesTimeWhenAnotherRuleCoversTheSameApps() {
        let evening = rule("evening", .x) { $0.boundary = .closed([window("20:00", "23:30")]) }
        let app = TestApp(at: "2026-03-18 21:30", plans: [plan([sixRules[4], evening, sixRules[5]])])
        #expect(statusTexts(app, 0)[1] == "Open until 23:00")
        #expect(statusTexts(app, 1)[1] == "Closed until 04:00 tomorrow")
    }

    @Test func stateGivesTheLowestRemainingMinutes() {
        let own = rule("own", .x) { ($0.boundary, $0.dailyMinutes) = (.anytime, 45) }
        let shared = rule("shared", .x, .reddit) { ($0.boundary, $0.dailyMinutes) = (.anytime, 30) }
        let app = TestApp(plans: [plan([own, shared])])
        app.recordUsage(20, at: "reddit.com")
        #expect(statusTexts(app, 0)[1] == "10 minutes left")
    }

    @Test func explanationNamesTheFeedUnlessTheWholeAppIsClosed() {
        func explainBlock(of text: String, rules: [Rule]) -> String? {
            let app = TestApp(plans: [plan(rules)])
            let gate = app.managers.gate.current
            let answer = gate.evaluate(.address(address(text)), at: app.now)
            return answer.explanation(
                targetName: gate.formatBlockedTarget(of: answer, address: text, at: app.now), at: app.now)
        }
        let feeds = rule("main", .youtube) { $0.feedsOnly = [.youtube] }
        #expect(explainBlock(of: "youtube.com", rules: [feeds]) == "YouTube’s home page is closed by your plan.")
        #expect(explainBlock(of: "youtube.com/shorts/1", rules: [feeds]) == "YouTube’s feed is closed by your plan.")
        #expect(
            explainBlock(of: "youtube.com", rules: [feeds, rule("all", .youtube)]) == "YouTube is closed by your plan.")
    }

    @Test func quietTimeClosesAllRulesAndExtendsToAtMost24Hours() {
        let app = TestApp(at: "2026-03-18 20:00", plans: [plan(sixRules)])
        let (quiet, plans) = (app.managers.quiet, app.managers.plan.timeline)
        #expect(!quiet.extend(byMinutes: 30, plans: plans, at: app.now) && quiet.error == .noQuietTime)
        quiet.start(minutes: 30, plans: plans, at: app.now)
        quiet.extend(byMinutes: 60, plans: plans, at: app.now)
        #expect(statusTexts(app, 3) == ["Quiet until 21:30", "Closed for quiet time"])
        quiet.extend(byMinutes: 1440, plans: plans, at: app.now)
        #expect(quiet.running(at: app.now)?.end == instant("2026-03-19T20:00:00Z"))
    }

    @Test func searchAddressPercentEncodesQuery() {
        let links = SocialApp.youtube.allowedLinks
        #expect(
            links.address(searching: " é&b #/ ") == "https://www.youtube.com/results?search_query=%C3%A9%26b%20%23%2F")
        #expect(links.address(searching: " ") == nil)
    }
}
