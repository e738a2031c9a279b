import OffCore
import OffFoundation
import OffRules
import Testing

struct ScoreTests {
    private func score(_ ratings: String, baseline: Int?, answer: Character = "k") -> ScoreSnapshot? {
        let days = HistoryFixture(String(ratings.map { $0.isNumber ? answer : $0 })).rating(.focus, ratings)
        let checkIns = days.records.checkIns.sorted { $0.day < $1.day }
        let baseline = baseline.flatMap(AttributeRating.init(rawValue:))
        return ScoreSnapshot(.focus, baseline: baseline, checkIns: checkIns, today: days.today)
    }

    private func line(_ ratings: String, baseline: Int?, limit: Int = 40) -> [Double]? {
        score(ratings, baseline: baseline)?.makeSeries(limit: limit)
    }

    @Test func scoreMovesHalfwayToWeeklyMeanRegardlessOfAdherence() {
        for answer in "kb" {
            #expect(score("567.... 777....", baseline: 4, answer: answer)?.history.map(\.score) == [5, 6])
        }
    }

    @Test func scoreRequiresCompletedWeekWithThreeRatings() {
        #expect(score("99..... 999999", baseline: 4)?.score == 4)
        #expect(score("99..... 999999", baseline: nil) == nil)
    }

    @Test func momentumThresholdIsThreeTenths() {
        let weeks = ["55566..", "55666..", "44455..", "999.... ......."]
        #expect(weeks.map { score($0, baseline: 5)?.momentum } == [.steady, .rising, .falling, .steady])
    }

    @Test func lineStartsAtBaselineAndIsFlatForUnratedWeeks() {
        #expect(line("666.... ....... ....... 777....", baseline: 4) == [4, 5, 5, 5, 6])
        #expect(line("666....", baseline: nil) == [6, 6])
    }

    @Test func lineDownsamplesAndPreservesEndpoints() {
        #expect(line("888.... 222.... 888.... 222.... 999....", baseline: 4, limit: 3) == [4, 5, 5, 6.5])
    }
}
