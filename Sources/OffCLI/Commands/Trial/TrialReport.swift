import OffCore
import OffFoundation
import OffRules
import OffStatistics

/// The output of `off trial --json`.
struct TrialReport: Encodable {
    struct Summary: Encodable {
        let from: Day
        let weeks: Int
        let measure: String
        let state: Trial.State
        @Nullable var today: Trial.Kind?
        @Nullable var result: Result?

        private enum CodingKeys: String, CodingKey {
            case from = "from"
            case weeks = "weeks"
            case measure = "measure"
            case state = "state"
            case today = "today"
            case result = "result"
        }
    }

    struct Result: Encodable {
        let verdict: Finding.Verdict
        let difference, low, high: Double

        private enum CodingKeys: String, CodingKey {
            case verdict = "verdict"
            case difference = "difference"
            case low = "low"
            case high = "high"
        }
    }

    struct Group: Encodable {
        let days, rated: Int
        @Nullable var average: Double?
        @Nullable var minutes: Double?

        init(_ group: TrialOutcome.Group) {
            (days, rated) = (group.days, group.ratedDays)
            average = group.average?.roundedToFourDecimals
            minutes = group.minutes?.roundedToFourDecimals
        }

        private enum CodingKeys: String, CodingKey {
            case days = "days"
            case rated = "rated"
            case average = "average"
            case minutes = "minutes"
        }
    }

    @Nullable var trial: Summary?
    var stricter, usual: Group?
    var notice: String?

    private enum CodingKeys: String, CodingKey {
        case trial = "trial"
        case stricter = "stricter"
        case usual = "usual"
        case notice = "notice"
    }
}

extension TrialReport {
    init(_ progress: TrialProgress, _ outcome: TrialOutcome) {
        let (trial, estimate) = (progress.trial, outcome.estimate)
        self.init(
            trial: Summary(
                from: trial.from, weeks: trial.length.rawValue, measure: trial.measure.rawValue, state: progress.state,
                today: progress.today,
                result: estimate.map {
                    Result(verdict: $0.verdict, difference: $0.difference, low: $0.low, high: $0.high)
                }
            ), stricter: Group(outcome.stricter), usual: Group(outcome.usual), notice: progress.notice)
    }
}
