import Foundation
import OffCore
import OffFoundation
import OffRules

/// Simulated check-ins with a known true effect.
///
/// Weekends and a slow drift affect both adherence and ratings, and the noise is autocorrelated. Kept Days therefore
/// have higher ratings even if the true effect is zero.
struct SimulatedUser {
    /// The attribute to which the true effect is added.
    static let affected = Attribute.focus

    private static let missingProbability = 0.15
    private static let noise = 1.5
    private static let correlation = 0.4

    let checkIns: [CheckInSnapshot]
    let dayHistory: DayHistory

    init(days: Int, effect: Double, random: inout SeededRandom) {
        let first = Day(number: 20_000 + random.number(in: 0...6))
        var errors = Attribute.allCases.map { _ in Self.noise * random.normal() }
        var wasKept = random.nextBool(0.6)
        var checkIns: [CheckInSnapshot] = []
        for day in first..<(first + days) {
            let drift = Double(day - first) / Double(days - 1) - 0.5
            let weekend: Double = day.weekday.isWeekend ? 1 : 0
            let persistence: Double = wasKept ? 0.08 : -0.12
            wasKept = random.nextBool(0.67 + 0.3 * drift - 0.25 * weekend + persistence)

            var draft = CheckInDraft(adherence: wasKept ? .yes : random.pick([.partly, .no]))
            for (index, attribute) in Attribute.allCases.enumerated() {
                let innovation = Self.noise * (1 - Self.correlation * Self.correlation).squareRoot() * random.normal()
                errors[index] = Self.correlation * errors[index] + innovation
                let appliedEffect = wasKept && attribute == Self.affected ? effect : 0
                let level: Double = 5.2 + 1.5 * drift - 0.8 * weekend + appliedEffect + errors[index]
                draft.ratings[attribute] = AttributeRating(rawValue: min(10, max(1, Int(level.rounded()))))
            }
            if !random.nextBool(Self.missingProbability) {
                checkIns.append(CheckInSnapshot(draft, day: day, updatedAt: .distantPast))
            }
        }
        let plan = PlanSnapshot(PlanDraft(.evening, apps: [.reddit]), createdAt: .distantPast, effectiveFrom: first)
        self.checkIns = checkIns
        dayHistory = DayHistory(plans: PlanTimeline(versions: [plan]), checkIns: checkIns, today: first + days)
    }
}
