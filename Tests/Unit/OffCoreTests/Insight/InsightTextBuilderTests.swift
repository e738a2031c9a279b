import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffInsight
@testable import OffRules

struct InsightTextBuilderTests {
    static let weeks: [HistoryFixture] = [
        HistoryFixture("kkbkpbk kkkkkkk").rating(.focus, "5545545 6776777").rating(.energy, "5555555 6665666")
            .addingPauses(on: [7, 9, 12], hour: 22, .resisted, need: .tiredness).using([
                60, 70, 90, 50, 80, 95, 60, 40, 35, 45, 30, 40, 50, 40,
            ]),
        HistoryFixture("kkkkkkk kkkkkkk", preset: .morningFocus),
        HistoryFixture("kkkkkrr kkkkkrr", preset: .weekdayDetox).rating(.patience, "....... 8878788").rating(
            .drive, "....... 5565555"),
        HistoryFixture("kbkbkbk kkkpkkk", preset: .halfHour),
        HistoryFixture("kkkkkkk kkkkkbb").rating(.control, "7777777 7777733"),
        HistoryFixture("kkkkkkk kbkpkbk").addingPauses(on: [8, 8, 12, 10], hour: 15, .gaveIn, need: .distraction)
            .addingPauses(
                on: [7], hour: 9, .resisted),
        HistoryFixture("bbkbbbb kpkbkpk").addingPauses(on: [8, 10], hour: 8, .resisted, need: .anxiety),
        HistoryFixture("kkkkkkk bbkbbpb").rating(.energy, "7677667 4453444").addingPauses(
            on: [7, 8, 10, 11], hour: 15, .gaveIn, need: .automatic),
        HistoryFixture("kkkkkkk bbbbbbb", preset: .halfHour).using([
            25, 30, 20, 30, 25, 30, 30, 90, 80, 100, 70, 95, 120, 75,
        ]),
        HistoryFixture("....... bbp.bbb"),
        HistoryFixture("kkkkkkk k.k..kb"),
        HistoryFixture("....... rrr.rr.", preset: nil).rating(.clarity, "....... 667.76.").rating(
            .focus, "....... 455.44."),
    ]

    @Test func goodWeekTextReflectsMetrics() {
        #expect(
            InsightTextBuilder(Self.weeks[0].metrics).text == """
                What went well: You kept your plan on all 7 days, up from 4 the week before. Your week’s average for \
                focus rose from 4.7 to 6.7, and energy went up with it. You walked away from all 3 urges that you \
                paused for. Your use fell from 505 minutes to 280.

                What was hard: Urges came most often between 22:00 and 23:00. The need you named most was tiredness.

                One change to try: Set your limit to 35 minutes a day. You averaged 40 minutes a day, so that is 5 \
                fewer.
                """)
    }

    @Test func toneAndSuggestionDependOnWeekType() {
        #expect(
            Self.weeks.map(\.metrics.tone) == [
                .good, .good, .good, .good, .mixed, .mixed, .mixed, .hard, .hard, .hard, .sparse, .resting,
            ])
        #expect(
            Self.weeks.map { SuggestedChange(for: $0.metrics).title } == [
                "Set your limit to 35 minutes a day", "Wait until 12:30 before the first look",
                "Add Saturday to your plan",
                "Set your limit to 25 minutes a day", "Make Saturday and Sunday rest days",
                "Make your plan strict",
                "Try a new replacement: “Write the worry down in one line”", "Allow yourself 15:00–15:20",
                "Raise your limit to 60 minutes a day", "Make Saturday and Sunday rest days",
                "Try a new replacement: “Step outside for a few breaths”", "Start with evenings only",
            ])
        #expect(Set(Self.weeks.map { InsightTextBuilder($0.metrics).text }).count == 12)
    }

    @Test func brokenSundayBelongsToEndingWeek() {
        let metrics = HistoryFixture("kkkkkkk kkkkkkb k").metrics
        #expect(metrics.hardestDays.map(\.day.description) == ["2026-03-15"])
        #expect(InsightTextBuilder(metrics).text.contains("Sunday was the exception: the plan slipped."))
    }

    @Test func usageIsNotComparedWithPartiallyMeasuredWeek() {
        let metrics = HistoryFixture("kkkkkkk kkkkkkk").using([0, 0, 0, 0, 0, 0, 30, 30, 30, 30, 30, 30, 30, 30])
            .metrics
        #expect(metrics.use?.minutes == 210)
        #expect(metrics.use?.minutesBefore == nil)
    }

    @Test func stoppedMeasurementIsNotReportedAsDecrease() {
        let metrics = HistoryFixture("kkkkkkk bbbbbbk").using([60, 60, 60, 60, 60, 60, 60, 60]).metrics
        #expect(metrics.use?.minutes == 60)
        #expect(metrics.use?.minutesBefore == nil)
    }

    @Test func suggestedLimitUsesOnlyPlanAppsAndDays() {
        let minutes = [0, 0, 0, 0, 0, 0, 0, 40, 40, 40, 40, 40, 300, 300]
        let weekdays = HistoryFixture("kkkkkrr kkkkkrr", preset: .morningFocus).using(minutes)
        #expect(SuggestedChange(for: weekdays.metrics).change == .lowerLimit(minutes: 35))
        let otherApp = HistoryFixture("kkkkkkk kkkkkkk", preset: .halfHour) { $0.apps = [.x] }
        #expect(
            SuggestedChange(for: otherApp.using(Array(repeating: 20, count: 14)).metrics).change
                == .lowerLimit(minutes: 25))
    }

    @Test func hardWeekSuggestionAddsNoNightWindow() {
        let hard = HistoryFixture("kkkkkkk bbppbpp", preset: .sleep).addingPauses(on: [7, 8, 10], hour: 23, .gaveIn)
        #expect(SuggestedChange(for: hard.metrics).change == .rest(on: [.tue]))
    }

    @Test func restDaysAreNotCountedAsPlanDays() {
        let unanswered = HistoryFixture("....... ...rrrr") { $0.days = [.mon, .tue, .wed] }
        #expect(InsightTextBuilder(unanswered.metrics).text.contains("3 plan days have no check-in"))
        let partial = HistoryFixture("....... kk...rr", preset: .weekdayDetox)
        #expect(
            InsightTextBuilder(partial.metrics).text.contains("2 plan days, and kept your plan on every one of them."))
    }

    @Test func weeksWithDifferentPlanDayCountsAreNotCompared() {
        var days = HistoryFixture(".....kk kkkkbbb")
        days.records.plans = [plan(.evening, from: "2026-03-07")]
        #expect(days.metrics.previousKeptDayCount == nil)
    }

    @Test func evidenceTextNeverRequestsBrokenDays() {
        let evidence = HistoryFixture("kkkkkkkk bbbbbbb").rating(.focus, "66666666 5555555").evidence
        #expect(evidence.summary(of: .kept).hasPrefix("You have had too few slips"))
        #expect(evidence.alternative?.contains("lighter and heavier days") == true)
        #expect(evidence.alternative?.hasPrefix("A trial needs no slips.") == true)
        #expect(evidence.findings.first { $0.measure == .attribute(.focus) }?.detail == "Too few slips to compare")
        let early = HistoryFixture("kkk").rating(.focus, "666").evidence
        #expect(early.summary(of: .kept) == "Too early to tell. Off needs ratings from 5 more kept days.")
    }

    @Test(arguments: [true, false]) func overrunWeekGetsNoPraiseOrTightening(isWatched: Bool) {
        let minutes = Array(repeating: 200, count: 7) + [150, 150, 150, 150, 150, 150, 125]
        let days = HistoryFixture("kkkkkkk kkkkkkk", preset: .halfHour) { $0.dailyMinutes = 45 }.using(minutes)
        let metrics = days.addingWatches(isWatched ? 0..<14 : 0..<0).metrics
        let insightText = InsightTextBuilder(metrics)
        #expect(insightText.headline == "More use than you planned")
        #expect(insightText.text.contains("On 7 days, your use went 710 minutes beyond the plan in all."))
        #expect(!insightText.text.contains("kept") && !insightText.text.contains("fell"))
        #expect(SuggestedChange(for: metrics).change == .raiseLimit(minutes: 95))
        #expect(metrics.prompt(includingNotes: false).message.contains("Beyond the plan: 710 minutes"))
    }

    @Test func importedEstimatesAreNeverBeyondThePlan() {
        var days = HistoryFixture("kkkkkkk kkkkkkk").using(Array(repeating: 200, count: 14), from: 12).addingWatches(
            0..<14)
        days.records.usage = days.records.usage.map {
            UsageInterval(day: $0.day, app: $0.app, start: $0.start, end: $0.end, source: "youtube", isEstimated: true)
        }
        #expect(
            days.metrics.kept == 7 && days.metrics.use?.minutes == 1400 && days.metrics.use?.overrunMinutesByDay == [:])
        days.records.watches = []
        #expect(days.metrics.use?.overrunMinutesByDay == [:])
    }

    @Test func keptWeekWithAdverseSignalsIsNotTightened() {
        let kept = HistoryFixture("kkkkkkk kkkkkkk", preset: .halfHour).using(Array(repeating: 20, count: 14))
        var (highUrge, lowMood, disputed) = (kept, kept, kept.using(Array(repeating: 0, count: 7) + [200], from: 10))
        for offset in 7..<14 { highUrge.edit(offset) { $0.urgeLevel = .tookOver } }
        lowMood.records.moods = HistoryFixture.week.week.map { MoodSnapshot(day: $0, value: 1, source: "off") }
        disputed.edit(7) { $0.measurementWrong = true }
        #expect(kept.metrics.wasEasy)
        for days in [highUrge, lowMood, disputed, kept.rating(.focus, "8888888 2222222")] {
            #expect(SuggestedChange(for: days.metrics).change == .replace(nil))
        }
        #expect(InsightTextBuilder(lowMood.metrics).text.contains("Your mood was low"))
        #expect(!InsightTextBuilder(disputed.metrics).text.contains("Your use rose"))
    }

    @Test func easingSuggestionTargetsFailedDayOrHour() {
        #expect(SuggestedChange(for: HistoryFixture("kkkkkkk bbbbbkk").metrics).change == .rest(on: [.fri]))
        let atNoon = HistoryFixture("kkkkkkk kkkkkkk") { $0.dailyMinutes = 45 }.using(
            Array(repeating: 60, count: 14), from: 12)
        #expect(SuggestedChange(for: atNoon.metrics).change == .addWindow(window("12:00", "12:20")))
    }

    @Test func largeUsageDecreaseIsReported() {
        let days = HistoryFixture("kkkkkkk kkkkkkk").using([35, 35, 35, 35, 35, 35, 35, 0, 0, 42]).addingWatches(0..<14)
        #expect(InsightTextBuilder(days.metrics).text.contains("Your use fell from 245 minutes to 42."))
    }

    @Test func breakWeekIsExcludedFromComparison() {
        var days = HistoryFixture("rrrrrrr kkkkkkk").rating(.focus, "9999999 5555555").using(
            Array(repeating: 60, count: 14))
        days.records.breaks = [BreakSnapshot(from: HistoryFixture.first, through: HistoryFixture.first + 6)]
        #expect(days.metrics.use?.minutesBefore == nil && days.metrics.ratings.map(\.meanBefore) == [nil])
    }

    @Test func fourWatchedDaysSufficeWithoutCheckIns() {
        let days = HistoryFixture("....... .......")
        #expect(!WeekMetrics.hasEnoughData(HistoryFixture.week, in: days.addingWatches(7..<10).dayHistory))
        #expect(WeekMetrics.hasEnoughData(HistoryFixture.week, in: days.addingWatches(7..<11).dayHistory))
        #expect(
            InsightTextBuilder(days.addingWatches(7..<11).metrics).text.contains(
                "within your plan on 4 of 4 measured days"))
        #expect(InsightTextBuilder(days.addingWatches(7..<14).metrics).headline == "Within your plan, as measured")
    }

    @Test func suggestionTargetsUsedRuleAndPromptOmitsRuleName() throws {
        var days = HistoryFixture("kkkkkkk kkkkkkk").using(Array(repeating: 20, count: 14))
        days.records.plans = [plan(sixRules)]
        let change = SuggestedChange(for: days.metrics)
        #expect(change.title == "Set your limit to 15 minutes a day, in your rule “instagram”")
        let draft = try #require(change.draft(from: days.records.plans[0].draft))
        #expect(draft.rules.map(\.dailyMinutes) == [nil, 15, nil, 45, nil, nil])
        #expect(!days.metrics.prompt(includingNotes: false).message.contains("instagram"))
    }

    @Test func usageChangeCausedByTrialIsNotReported() {
        var days = HistoryFixture("kkkkkkk kkkkkkk").addingWatches(0..<14)
            .using([0, 0, 40, 40, 0, 0, 40, 40, 0, 0, 40, 40, 40, 40])
        #expect(InsightTextBuilder(days.metrics).text.contains("Your use rose from 120 minutes to 200."))
        days.records.trials = [
            Trial(
                id: RecordID(), createdAt: HistoryFixture.instant(20, on: HistoryFixture.first - 1),
                from: HistoryFixture.first,
                length: .eightWeeks, measure: .wellbeing, rule: Trial.standardRule,
                stricterFirst: (0..<14).map { $0 != 3 })
        ]
        let text = InsightTextBuilder(days.metrics).text
        #expect(!text.contains("Your use rose"))
        #expect(text.contains("You averaged 40 minutes a day"))
    }

    @Test func alreadyAppliedChangeYieldsNoDraft() {
        var plan = PlanDraft(.halfHour, apps: [.reddit])
        #expect(PlanChange.lowerLimit(minutes: 25).draft(from: plan, inRule: "main")?.firstRule.dailyMinutes == 25)
        plan.firstRule.dailyMinutes = 20
        #expect(PlanChange.lowerLimit(minutes: 25).draft(from: plan, inRule: "main") == nil)
        #expect(PlanChange.rest(on: Weekday.allCases).draft(from: plan, inRule: "main") == nil)
    }

    @Test func randomWeeksYieldThreePassagesAndValidDraft() throws {
        var random = SeededRandom(seed: 3)
        for _ in 0..<200 {
            let dayCodes = String((0..<14).map { _ in random.pick(Array("kkkpb.")) })
            let days = HistoryFixture(dayCodes, preset: random.pick(PlanPreset.allCases))
                .addingPauses(on: [7, 8, 9], hour: random.number(in: 0...23), random.pick([.resisted, .gaveIn]))
                .using((0..<14).map { _ in random.number(in: 0...90) })
            let passages = InsightPassage.passages(in: InsightTextBuilder(days.metrics).text)
            #expect(passages.map(\.heading) == [.wentWell, .wasHard, .toTry])
            #expect(passages.allSatisfy { $0.body.hasSuffix(".") }, "\(dayCodes)")
            try #require(SuggestedChange(for: days.metrics).draft(from: days.records.plans[0].draft), "\(dayCodes)")
                .validate()
        }
    }
}
