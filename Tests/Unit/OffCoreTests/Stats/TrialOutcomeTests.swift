import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStatistics

@Suite struct TrialOutcomeTests {
    /// The focus rating for each Day of the fixture trial, with a dot for no rating.
    private static let focus = "54.25.56775..6565889757787645..4..6897.4.45647..4.6644.7"

    private func outcome(
        _ digits: String = focus, of trial: Trial = trial(), breaks: [BreakSnapshot] = [], usage: [UsageInterval] = [],
        at text: String = "2026-05-14 09:00"
    ) -> TrialOutcome {
        let checkIns = zip(trial.from..<(trial.from + 56), digits).compactMap { day, digit in
            digit.wholeNumberValue.map { number in
                var draft = CheckInDraft(adherence: .no)
                draft.ratings = ratings([.focus: number])
                return CheckInSnapshot(draft, day: day, updatedAt: .distantPast)
            }
        }
        let plans = PlanTimeline(versions: [plan(.evening)], breaks: breaks)
        let dayHistory = DayHistory(plans: plans, checkIns: checkIns, today: moment(text).day)
        return TrialOutcome(trial, dayHistory: dayHistory, usage: usage, at: moment(text))
    }

    /// The expected values come from a separate program that fitted every assignment and searched for the bounds.
    @Test func intervalMatchesExhaustiveRandomizationTest() throws {
        let estimate = try #require(outcome().estimate)
        #expect(abs(estimate.difference - 0.7309) < 0.0002)
        #expect(abs(estimate.low - -0.407) < 0.04 && abs(estimate.high - 1.702) < 0.04)
        #expect(outcome().sentence == "Your trial found no clear effect of the extra rule on your wellbeing.")
    }

    @Test func ratingsCorrelatedWithAssignmentYieldVerdict() {
        let digits = "10110010111001".map { $0 == "1" ? "7755" : "5577" }.joined()
        #expect(outcome(digits).sentence == "In your trial, the extra rule raised your wellbeing by about 2.0 points.")
        #expect(outcome(digits, of: trial("01001101000110")).verdict == .lower)
    }

    @Test func constantRatingsAreUnclear() {
        #expect(outcome(String(repeating: "7", count: 56)).verdict == .unclear)
    }

    @Test func runningTrialHidesResultsAndStoppedTrialShowsOnlyAverages() {
        let running = outcome(at: "2026-05-13 23:00")
        #expect(running.state == .running && running.estimate == nil && running.stricter.average == nil)
        var stopped = trial()
        stopped.stoppedFrom = day("2026-03-23")
        let stoppedOutcome = outcome("78459999", of: stopped)
        #expect(
            stoppedOutcome.estimate == nil && stoppedOutcome.stricter.average == 7.5
                && stoppedOutcome.usual.average == 4.5)
    }

    @Test func verdictRequiresHalfOfEachGroupRatedExcludingBreaks() {
        let all = String(repeating: "5647", count: 14)
        func rest(through last: String) -> [BreakSnapshot] {
            [BreakSnapshot(from: day("2026-03-19"), through: day(last))]
        }
        #expect(outcome(all, breaks: rest(through: "2026-04-15")).verdict != nil)
        let underRated = outcome(all, breaks: rest(through: "2026-04-16"))
        #expect(underRated.verdict == nil && underRated.stricter.ratedDays + underRated.usual.ratedDays == 27)
        #expect(outcome(of: trial(measure: .attribute(.drive))).verdict == nil)
    }

    @Test func usageIncludesOnlyTargetsCoveredByRule() {
        let usage = [
            use(.instagram, "2026-03-19 12:00", minutes: 4), use(.x, "2026-03-20 12:00", minutes: 50),
            use(.instagram, "2026-03-21 19:00", minutes: 30), use(.instagram, "2026-03-22 19:00", minutes: 40),
        ]
        let early = outcome(usage: usage, at: "2026-03-23 09:00")
        #expect(early.stricter.minutes == 2 && early.usual.minutes == 35)
    }
}
