import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules

@MainActor @Suite struct RuleEditTests {
    private let app = TestApp(at: "2026-03-18 10:00", plans: [plan(sixRules)])
    private var manager: PlanManager { app.managers.plan }

    @Test func addedRuleAppliesNowAndRemovalIsDeferred() {
        app.changePlan { $0.rules.removeAll { $0.name == "work" } }
        app.changePlan { $0.set(rule("x", .x), replacing: nil) }
        #expect(
            [app.evaluateAccess("x.com"), app.evaluateAccess("reddit.com")] == ["outsideHours x", "outsideHours work"])
        app.setClock(to: "2026-03-19 10:00")
        #expect([app.evaluateAccess("x.com"), app.evaluateAccess("reddit.com")] == ["outsideHours x", "notCovered"])
    }

    @Test func tighterEditAppliesNowWhileLooserHoursStayPending() {
        app.changePlan { $0.rules[1].boundary = .after(time("09:00")) }
        app.changePlan { $0.rules[1].apps.append(.x) }
        #expect(
            [app.evaluateAccess("x.com"), app.evaluateAccess("instagram.com")] == [
                "outsideHours instagram", "outsideHours instagram",
            ])
        app.setClock(to: "2026-03-19 10:00")
        #expect([app.evaluateAccess("x.com"), app.evaluateAccess("instagram.com")] == ["withinPlan", "withinPlan"])
    }

    @Test func saveIsClassifiedPerRule() throws {
        var draft = try #require(manager.latestDraft)
        (draft.rules[1].dailyMinutes, draft.rules[3].dailyMinutes) = (10, 90)
        let outcome = try manager.outcome(of: draft, at: app.now)
        #expect(outcome.changesNow == [.changed(draft.rules[1])] && outcome.changesLater == [.changed(draft.rules[3])])
    }

    @Test func renameAppliesImmediatelyWithoutLoosening() {
        app.changePlan { ($0.rules[4].name, $0.rules[4].days) = ("office", [.sun]) }
        #expect(app.evaluateAccess("reddit.com") == "outsideHours office")
        #expect(manager.activePlan?.rules.count == 6)
    }

    @Test func staleDraftSavePreservesConcurrentChanges() throws {
        let displayed = try #require(manager.latestDraft)
        app.changePlan { $0.set(rule("x", .x), replacing: nil) }
        var draft = displayed
        draft.rules[3].dailyMinutes = 30
        #expect(manager.save(draft, editedFrom: displayed, at: app.now))
        #expect(manager.activePlan?.rules.map(\.dailyMinutes) == [nil, 20, nil, 30, nil, nil, nil])
    }

    @Test func saveRejectsInvalidRulesWithSpecificError() {
        func code(adding rules: Rule...) -> String? { app.changePlan { $0.otherRules += rules }?.code }
        #expect(app.changePlan { $0.otherRules += (7...21).map { rule("r\($0)", .x) } } == .tooManyRules)
        #expect(code(adding: rule("WORK", .x)) == "duplicateRule")
        #expect(code(adding: rule("empty")) == "noApps")
        #expect(code(adding: rule("x", .x) { $0.exceptions = [domain("reddit.com/r/a")] }) == "exceptionOutsideRule")
        #expect(code(adding: rule("x", .x) { $0.exceptions = [domain("x.com")] }) == "allExcepted")
        #expect(app.changePlan { $0.rules = [sixRules[5]] } == .wholePlanWithoutTargets)
        #expect(app.database.records.plans.count == 1)
    }

    @Test func randomEditsNeverUnblockAnythingToday() {
        var random = SeededRandom(seed: 5)
        let texts = [
            "youtube.com", "youtube.com/watch", "youtube.com/shorts/1", "reddit.com/r/swift", "reddit.com", "x.com",
        ]
        var savedCount = 0
        for _ in 0..<12 {
            let app = TestApp(at: "2026-03-18 \(random.number(in: 10...23)):30", plans: [plan(sixRules)])
            app.recordUsage(50, at: "youtube.com/watch")
            var closed: Set<String> = []
            for _ in 0..<12 {
                let now = Set(
                    texts.filter { app.managers.gate.evaluate(.address(address($0)), at: app.now).reason.closes })
                #expect(now.isSuperset(of: closed))
                closed = now
                if app.changePlan({ Self.edit(&$0, &random) }) == nil { savedCount += 1 }
            }
        }
        #expect(savedCount > 80)
    }

    private static func edit(_ draft: inout PlanDraft, _ random: inout SeededRandom) {
        let index = random.number(in: 0...draft.otherRules.count)
        switch random.number(in: 0...8) {
        case 0: draft.rules.remove(at: index)
        case 1: draft.otherRules.append(rule("new \(random.number(in: 0...99))", random.pick([.x, .youtube])))
        case 2: draft.rules[index].toggle(random.pick([.x, .youtube, .reddit]))
        case 3:
            draft.rules[index].boundary = random.pick([
                .never, .after(time("15:00")), .closed([window("12:00", "20:00")]),
            ])
        case 4: draft.rules[index].dailyMinutes = random.pick([10, 90])
        case 5: draft.rules[index].exceptions.toggle(domain(random.pick(["reddit.com/r/swift", "youtube.com/watch"])))
        case 6: draft.rules[index].setFeedsOnly(random.nextBool(0.5), for: .youtube)
        case 7: draft.rules[index].name += "!"
        default: draft.rules[index].isWholePlan.toggle()
        }
    }
}
