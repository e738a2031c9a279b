import Foundation
import OffCore
import OffFoundation
import OffRules

/// A simulated user who has completed a trial with a known true effect.
///
/// The noise is autocorrelated, and half of its variance is shared by the six attributes. Weekends, a slow drift and
/// four Days of illness affect all ratings.
struct SimulatedTrialUser {
    struct Parameters {
        /// The effect on every attribute, in rating points.
        var effect = 0.0
        /// The fraction of the effect that is delayed by one Day.
        var lag = 0.0
        var measure = TrialMeasure.wellbeing
        /// Whether causation is reversed: a Day one standard deviation better multiplies the odds of adherence by e,
        /// and divides the odds of a missing rating by e.
        var isReversed = false
    }

    private static let noise = 1.5
    private static let correlation = 0.4

    let trial: Trial
    let dayHistory: DayHistory
    let now: Moment

    init(_ parameters: Parameters, length: Trial.Length, random: inout SeededRandom) {
        let first = Day(number: 20_000 + random.number(in: 0...6))
        let trial = Trial(
            of: Trial.standardRule, measure: parameters.measure, length: length, from: first, createdAt: .distantPast,
            rng: &random)
        let illnessStart = first + random.number(in: 0...(length.days - 4))
        var errors = (0...Attribute.allCases.count).map { _ in random.normal() }
        var checkIns: [CheckInSnapshot] = []
        func effectSize(on day: Day) -> Double { trial.kind(on: day) == .stricter ? parameters.effect : 0 }
        func probability(atLogOdds odds: Double) -> Double { 1 / (1 + exp(-odds)) }
        for day in trial.days {
            let innovationScale = (1 - Self.correlation * Self.correlation).squareRoot()
            errors = errors.map { Self.correlation * $0 + innovationScale * random.normal() }
            let sharedError = errors[Attribute.allCases.count]
            let drift = Double(day - first) / Double(length.days - 1) - 0.5
            let weekend: Double = day.weekday.isWeekend ? 0.8 : 0
            let illness: Double = (illnessStart..<(illnessStart + 4)).contains(day) ? 2 : 0
            let appliedEffect: Double =
                (1 - parameters.lag) * effectSize(on: day) + parameters.lag * effectSize(on: day - 1)
            let level: Double = 5.2 + 1.5 * drift - weekend - illness + appliedEffect

            let isKept = random.nextBool(parameters.isReversed ? probability(atLogOdds: 0.5 + sharedError) : 0.6)
            var draft = CheckInDraft(adherence: isKept ? .yes : .no)
            for (attribute, attributeError) in zip(Attribute.allCases, errors) {
                let rating = level + Self.noise * (sharedError + attributeError) / 2.0.squareRoot()
                draft.ratings[attribute] = AttributeRating(rawValue: min(10, max(1, Int(rating.rounded()))))
            }
            if !random.nextBool(parameters.isReversed ? probability(atLogOdds: -2.05 - sharedError) : 0.15) {
                checkIns.append(CheckInSnapshot(draft, day: day, updatedAt: .distantPast))
            }
        }
        let plan = PlanSnapshot(PlanDraft(.evening, apps: [.reddit]), createdAt: .distantPast, effectiveFrom: first)
        let calendar = DayCalendar(zone: .gmt)
        self.trial = trial
        now = calendar.moment(at: calendar.instant(of: ClockTime(hour: 12), on: trial.end))
        dayHistory = DayHistory(plans: PlanTimeline(versions: [plan]), checkIns: checkIns, today: trial.end)
    }
}
