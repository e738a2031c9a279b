import OffFoundation
import OffRules
import OffStatistics

// This is the only text in Off that may claim that a rule caused an effect.

extension TrialOutcome {
    /// The result, or the reason that there is none.
    package var sentence: String {
        let measure = trial.measure.rawValue
        guard let estimate else {
            return switch state {
            case .running: "There is no result before the end, as a look along the way would sway it."
            case .stopped: "A trial that was stopped gives no verdict, as any gap so far may be chance."
            case .finished:
                "There is no verdict, as that needs your \(measure) rated on at least half of each kind of day."
            }
        }
        guard estimate.verdict != .unclear else {
            return "Your trial found no clear effect of the extra rule on your \(measure)."
        }
        let verb = estimate.verdict == .higher ? "raised" : "lowered"
        return
            "In your trial, the extra rule \(verb) your \(measure) by about \(abs(estimate.difference).oneDecimalText) points."
    }

    /// Guidance for interpreting the verdict, or `nil` if there is no estimate.
    package var caveat: String? {
        estimate.map {
            "The difference is \($0.difference.signedOneDecimalText) points, and the true effect is plausibly \($0.range). "
                + "You knew which day was which, so what you expected is part of the effect."
                + ($0.verdict == .unclear ? " An unclear result does not mean that there is no effect." : "")
        }
    }
}

extension TrialOutcome.Group {
    /// A description of the group's rated Days, mean rating and daily usage.
    package var sentence: String {
        guard days > 0 else { return "There have been none." }
        let rated = "You rated \(ratedDays) of \(days)\(average.map { ", at \($0.oneDecimalText) on average" } ?? "")."
        return rated + (minutes.map { " Off measured \(Int($0.rounded()).counting("minute")) of use a day." } ?? "")
    }
}
