import Foundation

@testable import OffFoundation
@testable import OffRules

/// Returns an eight-week trial. `draw` has a 1 for each pair of periods that starts with the stricter one.
func trial(
    _ draw: String = "10110010111001", from first: String = "2026-03-19", rule: Rule = Trial.standardRule,
    measure: TrialMeasure = .wellbeing, createdAt: String = "2026-03-01 09:00"
) -> Trial {
    Trial(
        id: RecordID(), createdAt: moment(createdAt).instant, from: day(first), length: .eightWeeks, measure: measure,
        rule: rule, stricterFirst: draw.map { $0 == "1" })
}
