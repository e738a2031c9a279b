import Foundation
import OffCore
import OffFoundation
import OffRules
import OffStatistics

/// Measures a trial's false positive rate, power, interval coverage and computation time.
enum TrialSimulation {
    private static let scenarios: KeyValuePairs<String, SimulatedTrialUser.Parameters> = [
        "none": .init(), "reversed": .init(isReversed: true), "one": .init(effect: 1), "large": .init(effect: 1.5),
        "half": .init(effect: 0.5), "lagging": .init(effect: 1, lag: 0.3),
        "attribute": .init(effect: 1, measure: .attribute(.focus)),
    ]

    /// Returns percentages keyed by "scenario.weeks.metric", and milliseconds. A second CLI argument sets the user
    /// count.
    static func measureMetrics() -> [String: Double] {
        let userCount = CommandLine.arguments.dropFirst(2).first.flatMap { Int($0) } ?? 4000
        var metrics = ["people": Double(userCount)]
        var durations: [Double] = []
        for (seed, (name, parameters)) in scenarios.enumerated() {
            for length in Trial.Length.allCases {
                var random = SeededRandom(seed: UInt64(100 * seed + length.rawValue))
                func count(_ metric: String, if condition: Bool) {
                    metrics["\(name).\(length.rawValue).\(metric)", default: 0] +=
                        condition ? 100 / Double(userCount) : 0
                }
                for _ in 0..<userCount {
                    let user = SimulatedTrialUser(parameters, length: length, random: &random)
                    let start = ContinuousClock.now
                    let estimate = TrialOutcome(user.trial, dayHistory: user.dayHistory, at: user.now).estimate
                    durations.append(start.duration(to: .now) / .milliseconds(1))
                    count("claimed", if: estimate != nil && estimate?.verdict != .unclear)
                    count("found", if: estimate?.verdict == .higher)
                    count("covered", if: estimate.map { ($0.low...$0.high).contains(parameters.effect) } ?? false)
                    guard parameters.effect == 0 else { continue }
                    count("everyday", if: Evidence(dayHistory: user.dayHistory).findings.contains(where: \.isClear))
                }
            }
        }
        metrics["milliseconds"] = durations.sorted()[durations.count * 99 / 100]
        return metrics
    }
}
