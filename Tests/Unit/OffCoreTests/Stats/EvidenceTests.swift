import OffCore
import OffFoundation
import OffRules
import OffStatistics
import Testing

struct EvidenceTests {
    private let month = HistoryFixture("kk.bbkk kb..kbb kkkbbb. kkkkbbk")
    private let focus = "76.4578 86..546 778545. 7988567"

    /// The expected values were computed with SciPy's `t.ppf`.
    @Test(arguments: [
        (1, 0.05, 12.7062), (2, 0.05, 4.3027), (11, 0.05, 2.2010), (30, 0.01, 2.7500), (71, 0.05 / 6, 2.7142),
    ])
    func criticalValuesMatchReference(degreesOfFreedom: Int, errorRate: Double, expected: Double) {
        #expect(
            abs(StudentT(degreesOfFreedom: degreesOfFreedom).criticalValue(errorRate: errorRate) - expected) < 0.0001)
    }

    /// The expected values were computed with NumPy by inverting the full 24 × 24 correlation matrix.
    @Test func fitMatchesGeneralizedLeastSquaresAcrossGaps() throws {
        let finding = month.rating(.focus, focus).evidence.findings[1]
        let estimate = try #require(finding.estimate)
        #expect(finding.verdict == .higher)
        #expect(abs(estimate.difference - 2.0007) < 0.002)
        #expect(abs(estimate.low - 1.1643) < 0.002)
        #expect(abs(estimate.high - 2.8372) < 0.002)
    }

    @Test func multipleComparisonsWidenIntervals() throws {
        let alone = try #require(month.rating(.focus, focus).evidence.findings[1].estimate)
        let shared = try #require(month.rating(.focus, focus).rating(.drive, focus).evidence.findings[1].estimate)
        #expect(shared.difference == alone.difference)
        #expect(shared.low < alone.low - 0.1)
    }

    @Test func summaryReportsNegativeAssociations() {
        let evidence = month.rating(.energy, "34.6532 24..564 332565. 3122543").rating(.focus, focus).evidence
        #expect(
            evidence.summary(of: .kept)
                == "Keeping your plan goes with higher focus and with lower energy, but good days may simply be easier to keep."
        )
    }

    @Test func comparisonRequiresEightRatedDaysPerGroup() {
        let evidence = HistoryFixture("kkkkkkk bpbpb").rating(.focus, "7777777 44444").evidence
        #expect(evidence.findings.map(\.verdict) == Array(repeating: .tooEarly, count: 6))
        #expect(evidence.findings.map(\.missing) == [16, 4, 16, 16, 16, 16])
        #expect(evidence.findings[1].detail == "Needs 1 more kept day")
    }

    @Test func restDayAnswersAreExcluded() {
        let days = HistoryFixture("kkkkkbb kkkkkbb", preset: .weekdayDetox).rating(.focus, "7777744 7777744")
        #expect((days.evidence.findings[1].days, days.evidence.findings[1].otherDays) == (10, 0))
    }

    @Test func evidenceUsesLast180Days() {
        let days = HistoryFixture(String(repeating: "k", count: 200)).rating(.focus, String(repeating: "6", count: 200))
        #expect(days.evidence.findings[1].days == 179)
    }

    @Test func adherenceCollinearWithWeekendIsUnclear() {
        let days = HistoryFixture(String(repeating: "kkkkkbb", count: 5)).rating(
            .focus, String(repeating: "8787834", count: 5))
        #expect(days.evidence.findings[1].verdict == .unclear)
        #expect(days.evidence.findings[1].estimate == nil)
    }

    @Test func weekdayPlanIsFittedWithoutWeekendTerm() {
        let days = HistoryFixture("kbkbk.. bkkbk.. kkbbk.. bkbkb..", preset: .weekdayDetox)
        #expect(days.rating(.focus, "84738.. 47848.. 87438.. 38474..").evidence.findings[1].verdict == .higher)
    }

    @Test func linearTrendIsNotAttributedToPlan() {
        let days = HistoryFixture("bbbbkbb bbkbbkb kbkkbkk kkkbkkk").rating(.focus, "2232333 4444555 6566677 7788889")
        #expect(days.evidence.findings[1].verdict == .unclear)
    }

    @Test func constantRatingsAreUnclear() throws {
        let finding = month.rating(.focus, "55.5555 55..555 555555. 5555555").evidence.findings[1]
        #expect(finding.verdict == .unclear)
        #expect(try #require(finding.estimate).high > 0.1)
    }

    @Test func importedMoodAndUsageYieldFindingWithoutPlan() {
        let minutes = [20, 95, 30, 120, 25, 0, 110, 100, 15, 90, 35, 130, 105, 10, 30, 115, 20, 25, 140, 100]
        var days = HistoryFixture(String(repeating: ".", count: 20), preset: nil).using(minutes)
        days.records.moods = minutes.enumerated().map { offset, minutes in
            MoodSnapshot(
                day: HistoryFixture.first + offset, value: (minutes < 60 ? 4 : 2) + Double(offset % 3) / 2,
                source: "daylio")
        }
        #expect(days.evidence.lowUseThreshold == 35)
        #expect(days.evidence.findings.last?.days == 10)
        #expect(
            days.evidence.summary(of: .lowUse)
                == "Less use goes with higher mood, but on good days it may simply be easier to keep away.")
    }

    @Test func longUsageGapIsTreatedAsMissingData() {
        let days = HistoryFixture(String(repeating: "k", count: 16)).rating(.focus, String(repeating: "6", count: 16))
            .using([30, 0, 60] + Array(repeating: 0, count: 8) + [90])
        let finding = days.evidence.findings(for: .lowUse)[1]
        #expect((finding.days, finding.otherDays) == (2, 2))
    }
}
