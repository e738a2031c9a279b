import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules

@MainActor @Suite struct RuleFormTests {
    private let sixRuleDraft = plan(sixRules).draft

    private func validationError(_ form: inout RuleForm) -> PlanError? { .catching { try form.finish() } }

    @Test func defaultRuleNameTracksCoverage() {
        var form = RuleForm(newRuleIn: sixRuleDraft)
        form.rule.apps = [.x]
        #expect(form.named.name == "X" && form.named.dailyPasses == 3)

        var reopenedForm = RuleForm(form.named, in: form.draft)
        reopenedForm.rule.apps = [.x, .twitch]
        #expect(reopenedForm.draft.rules.map(\.name).suffix(2) == ["night", "X and Twitch"])
    }

    @Test func generatedNameIsUniqueAndWithinLimit() {
        var form = RuleForm(newRuleIn: sixRuleDraft)
        form.rule.apps = [.instagram]
        #expect(form.named.name == "Instagram 2")
        form.rule.sites = [domain("news.example/" + String(repeating: "a", count: 150))]
        #expect(validationError(&form) == nil)
    }

    @Test func uneditedRuleKeepsName() {
        for rule in sixRules { #expect(RuleForm(rule, in: sixRuleDraft).draft.rules == sixRules) }
    }

    @Test func invalidInputReportsErrorAndIsPreserved() {
        var form = RuleForm(newRuleIn: sixRuleDraft)
        #expect(validationError(&form) == .noApps)
        form.sites.text = "a.example, nonsense"
        #expect(validationError(&form) == .invalidSite("nonsense"))
        #expect(form.sites.text == "a.example, nonsense" && form.rule.sites.isEmpty)
        (form.sites.text, form.exceptionInput) = ("a.example", "b.example/c")
        #expect(validationError(&form) == .exceptionOutsideRule(domain("b.example/c")))
        #expect(form.exceptionInput == "b.example/c")
        (form.exceptionInput, form.rule.name) = ("a.example/c", " WORK ")
        #expect(validationError(&form) == .duplicateRule("WORK"))
    }

    @Test func newRuleDoesNotReplaceConcurrentlySavedRule() {
        var form = RuleForm(rule("late", .x), in: sixRuleDraft)
        form.follow(plan(sixRules + [rule("late", .twitch)]).draft)
        #expect(validationError(&form) == .duplicateRule("late"))
        form.follow(plan((1...20).map { rule("rule \($0)", .x) }).draft)
        #expect(validationError(&form) == .tooManyRules)
    }

    @Test func pastedPathRequiresDisambiguation() {
        var form = RuleForm(newRuleIn: sixRuleDraft)
        form.sites.text = "a.example https://www.youtube.com/shorts?x=1\nb.example/news/1 x.com/home"
        #expect(validationError(&form) == .ambiguousSite(domain("youtube.com/shorts")))
        var (sites, rule) = (form.sites, form.rule)
        sites.addPath(of: domain("youtube.com/shorts"), into: &rule)
        sites.addWholeSite(of: domain("b.example/news/1"), into: &rule)
        sites.addWholeSite(of: domain("x.com/home"), into: &rule)
        #expect(rule.sites.map(\.name) == ["a.example", "youtube.com/shorts", "b.example"])
        #expect(rule.apps == [.x] && sites.ambiguousSites.isEmpty)
    }

    @Test(arguments: TimeBoundary.Kind.allCases) func everyBoundaryKindHasValidDefault(kind: TimeBoundary.Kind) {
        var form = RuleForm(rule("new", .x), in: sixRuleDraft)
        form.rule.choose(kind)
        #expect(form.rule.boundary.kind == kind && validationError(&form) == nil)
    }

    @Test func presetDefaultsPassesAndKeepsExplicitValue() {
        var (fresh, selected) = (rule("a", .x), rule("b", .x) { $0.dailyPasses = 1 })
        fresh.choose(.lunch)
        selected.choose(.lunch)
        #expect(fresh.dailyPasses == 3 && selected.dailyPasses == 1)
        #expect(PlanPreset.lunch.applied(to: Rule()).dailyPasses == nil)
    }

    @Test func renameProducesSingleChange() throws {
        var form = RuleForm(sixRules[4], in: sixRuleDraft)
        form.rule.name = "Office"
        let app = TestApp(plans: [plan(sixRules)])
        let outcome = try app.managers.plan.outcome(of: form.draft, at: app.now)
        #expect(outcome.changesNow == [.changed(form.named)] && outcome.changesLater.isEmpty)
    }
}
