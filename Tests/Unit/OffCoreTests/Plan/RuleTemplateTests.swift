import Testing

@testable import OffApp
@testable import OffCore
@testable import OffRules

@MainActor @Suite struct RuleTemplateTests {
    private func app(with template: RuleTemplate, at time: String) -> TestApp {
        let app = TestApp(at: time, plans: [plan(.halfHour, apps: [.youtube, .instagram])])
        #expect(app.changePlan { $0.set(template.rule, replacing: nil) } == nil)
        return app
    }

    @Test func shortVideoRuleSentenceUsesProductNames() {
        #expect(
            RuleTemplate.noShortVideos.rule.sentence
                == "TikTok, YouTube Shorts, Instagram Reels, Facebook Reels and Snapchat Spotlight are closed every day, "
                + "with 3 passes a day.")
    }

    @Test func templatesApplyImmediatelyAndAreNotOfferedAgain() {
        let edgeCaseRules = [
            [rule("site") { $0.sites = [domain("a.example/b")] }],
            [rule("feeds", .youtube) { $0.feedsOnly = [.youtube] }],
            [rule("whole", .x) { $0.isWholePlan = true }], sixRules,
        ]
        for start in edgeCaseRules.map({ plan($0) }) + PlanPreset.allCases.map({ plan($0) }) {
            let app = TestApp(plans: [start])
            for template in RuleTemplate.offered(for: start.draft) {
                #expect(app.changePlan { $0.set(template.rule, replacing: nil) } == nil)
            }
            let saved = app.managers.plan.activePlan?.draft ?? start.draft
            #expect(saved.rules.suffix(3).map(\.dailyPasses) == [3, 3, 3])
            #expect(RuleTemplate.offered(for: saved).isEmpty)
        }
    }

    @Test func shortVideoRuleLeavesOtherPathsOpen() {
        let app = app(with: .noShortVideos, at: "2026-03-18 12:00")
        for shortVideoURL in ["m.youtube.com/shorts/a", "instagram.com/reel/a", "facebook.com/reel/1", "tiktok.com"] {
            #expect(app.evaluateAccess(shortVideoURL) == "outsideHours No short videos")
        }
        #expect(app.evaluateAccess("youtube.com/watch?v=a") == "withinPlan")
        #expect(app.evaluateAccess("facebook.com/events") == "notCovered")
    }

    @Test(arguments: [
        (RuleTemplate.notAtWork, "2026-03-18 09:00", "outsideHours Not at work"),
        (.notAtWork, "2026-03-18 17:00", "withinPlan"), (.notAtWork, "2026-03-21 10:00", "withinPlan"),
        (.notInBed, "2026-03-18 23:00", "outsideHours Not in bed"),
        (.notInBed, "2026-03-19 06:59", "outsideHours Not in bed"), (.notInBed, "2026-03-19 07:00", "withinPlan"),
    ])
    func timeBasedTemplatesBlockWholePlanDuringTheirHours(template: RuleTemplate, time: String, answer: String) {
        #expect(app(with: template, at: time).evaluateAccess("youtube.com") == answer)
    }
}
