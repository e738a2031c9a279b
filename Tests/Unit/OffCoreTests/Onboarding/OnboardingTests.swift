import Testing

@testable import OffApp
@testable import OffCore
@testable import OffRules

@MainActor @Suite struct OnboardingTests {
    private let onboarding = OnboardingManager()
    private let managers = AppManagers(storage: .mock(MockDatabase()))
    private let now = moment("2026-03-18 09:00")

    @Test func stepDoesNotAdvanceWithoutRequiredAnswer() {
        onboarding.chooseHours()
        #expect(onboarding.error == .noApps)
        #expect(onboarding.step == .apps)
    }

    @Test func firstPlanDefaultsToThreePasses() {
        #expect(onboarding.draft.firstRule.dailyPasses == 3)
        onboarding.choose(.lunch)
        #expect(onboarding.draft.firstRule.dailyPasses == 3)
        onboarding.adopt(PlanDraft(.sleep, apps: [.x]))
        #expect(onboarding.draft.firstRule.dailyPasses == 3)
    }

    @Test func navigatingBackPreservesPartialAnswers() {
        onboarding.draft.firstRule.toggle(.x)
        onboarding.chooseHours()
        onboarding.chooseOwnPlan()
        onboarding.draft.firstRule.days = []
        #expect(!onboarding.finish(plans: managers.plan, at: now))
        #expect(onboarding.error == .noDays)
        onboarding.path = []
        onboarding.chooseHours()
        #expect(onboarding.step == .hours)
        #expect(onboarding.draft.firstRule.days.isEmpty)
    }

    @Test func firstStepsAreOfferedUntilCompletedOrTwoWeeksElapse() {
        func offered(at text: String, hasScores: Bool = false) -> [FirstStep] {
            FirstStep.offered(plans: managers.plan.timeline, hasScores: hasScores, at: moment(text))
        }
        onboarding.draft.firstRule.toggle(.x)
        #expect(onboarding.finish(plans: managers.plan, at: now))
        #expect(offered(at: "2026-03-31 09:00") == [.reason, .baseline])
        #expect(offered(at: "2026-04-01 09:00") == [])
        #expect(offered(at: "2026-03-18 09:00", hasScores: true) == [.reason])
        onboarding.draft.reason = "Sleep"
        managers.plan.save(onboarding.draft, at: now)
        #expect(offered(at: "2026-03-18 09:00") == [.baseline])
    }
}
