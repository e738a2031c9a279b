import OffCore
import OffFoundation
import OffRules
import OffStatistics

/// Measures the false positive rate and power of `Evidence`, compared with plain t-tests.
enum EvidenceSimulation {
    /// Returns percentages of simulated users, keyed by "scenario.method".
    static func measureMetrics() -> [String: Double] {
        let scenarios: [(name: String, userCount: Int, days: Int, effect: Double)] = [
            ("none", 1000, 90, 0), ("effect", 1000, 90, 1.5), ("noneLarge", 20_000, 90, 0),
            ("effectLarge", 20_000, 90, 1.5),
            ("noneShort", 5000, 30, 0), ("effectShort", 5000, 30, 1.5), ("noneLong", 5000, 180, 0),
            ("effectLong", 5000, 180, 1.5),
        ]
        var metrics: [String: Double] = [:]
        for (seed, scenario) in scenarios.enumerated() {
            var random = SeededRandom(seed: UInt64(seed + 1))
            var (evidenceClaimCount, tTestClaimCount) = (0, 0)
            for _ in 0..<scenario.userCount {
                let user = SimulatedUser(days: scenario.days, effect: scenario.effect, random: &random)
                let findings = Evidence(dayHistory: user.dayHistory).findings
                if scenario.effect == 0 {
                    if findings.contains(where: \.isClear) { evidenceClaimCount += 1 }
                    if Attribute.allCases.contains(where: { runTTest($0, of: user) != nil }) { tTestClaimCount += 1 }
                } else {
                    let affected = SimulatedUser.affected
                    if findings.contains(where: { $0.measure == .attribute(affected) && $0.verdict == .higher }) {
                        evidenceClaimCount += 1
                    }
                    if runTTest(affected, of: user) == .higher { tTestClaimCount += 1 }
                }
            }
            metrics["\(scenario.name).off"] = 100 * Double(evidenceClaimCount) / Double(scenario.userCount)
            metrics["\(scenario.name).tTests"] = 100 * Double(tTestClaimCount) / Double(scenario.userCount)
        }
        return metrics
    }

    /// Runs a two-sample t-test at the 5% level. Returns `nil` if the difference is not significant.
    private static func runTTest(_ attribute: Attribute, of user: SimulatedUser) -> Finding.Verdict? {
        func ratings(kept: Bool) -> [Double] {
            user.checkIns.filter { ($0.adherence == .yes) == kept }.compactMap { $0.ratings[attribute] }
                .map { Double($0.rawValue) }
        }
        func sumOfSquares(_ values: [Double], around mean: Double) -> Double {
            values.reduce(0) { $0 + ($1 - mean) * ($1 - mean) }
        }
        let (kept, broken) = (ratings(kept: true), ratings(kept: false))
        guard min(kept.count, broken.count) >= Finding.daysPerGroup, let keptMean = kept.mean,
            let brokenMean = broken.mean
        else { return nil }
        let degreesOfFreedom = kept.count + broken.count - 2
        let variance =
            (sumOfSquares(kept, around: keptMean) + sumOfSquares(broken, around: brokenMean)) / Double(degreesOfFreedom)
        let standardError = (variance / Double(kept.count) + variance / Double(broken.count)).squareRoot()
        let marginOfError = StudentT(degreesOfFreedom: degreesOfFreedom).criticalValue(errorRate: 0.05) * standardError
        return abs(keptMean - brokenMean) <= marginOfError ? nil : keptMean > brokenMean ? .higher : .lower
    }
}
