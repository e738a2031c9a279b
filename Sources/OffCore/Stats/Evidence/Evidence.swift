import OffFoundation
import OffRules
import OffStatistics

/// The associations of adherence and usage with ratings over the last 180 Days.
package struct Evidence: Equatable, Sendable {
    /// The family-wise error rate of one comparison, divided equally among the tested measures (Bonferroni).
    package static let errorRate = 0.05

    /// The findings by comparison and then by measure. Mood and low usage are included only if they have data.
    package let findings: [Finding]
    /// The maximum minutes of a low-usage Day, or `nil` if usage was not measured.
    package let lowUseThreshold: Double?

    package init(dayHistory: DayHistory, minutes: DailyMinutes = DailyMinutes([]), moods: [MoodSnapshot] = []) {
        let window = dayHistory.today.recentDays
        let checkIns = window.compactMap(dayHistory.checkIn(on:))
        let moods = moods.filter { window ~= $0.day }.sorted { $0.day < $1.day }

        var series: [Series] = Attribute.allCases.map { attribute in
            let values = checkIns.compactMap { checkIn in
                checkIn.ratings[attribute].map { (checkIn.day, Double($0.rawValue)) }
            }
            return (.attribute(attribute), values)
        }
        if !moods.isEmpty { series.append((.mood, moods.map { ($0.day, $0.value) })) }

        var kept: [Day: Bool] = [:]
        for status in window.map(dayHistory.status(of:)) where status.state.isAnswered {
            kept[status.day] = status.state == .kept
        }
        let rated = Set(checkIns.filter { !$0.ratings.isEmpty }.map(\.day) + moods.map(\.day))
        let split = UsageSplit(minutes, rated: rated.contains)
        let usageFindings = split.map { Self.compare(series, by: .lowUse, groups: $0.days) } ?? []
        findings = Self.compare(series, by: .kept, groups: kept) + usageFindings
        lowUseThreshold = split?.threshold
    }

    package var comparisons: [Comparison] { Comparison.allCases.filter { !findings(for: $0).isEmpty } }

    package func findings(for comparison: Comparison) -> [Finding] { findings.filter { $0.comparison == comparison } }

    private typealias Series = (measure: Measure, values: [(day: Day, value: Double)])

    private static func compare(_ series: [Series], by comparison: Comparison, groups: [Day: Bool]) -> [Finding] {
        let fits = series.map { measure, values -> (finding: Finding, fit: DailyRegression?) in
            let observations = values.compactMap { day, value in
                groups[day].map { DailyRegression.Observation(day: day, value: value, isInGroup: $0) }
            }
            let days = observations.count(where: \.isInGroup)
            let finding = Finding(
                measure: measure, comparison: comparison, days: days, otherDays: observations.count - days)
            return (finding, finding.missing == 0 ? DailyRegression(observations) : nil)
        }
        let testCount = fits.count { $0.fit != nil }
        return fits.map { finding, fit in
            guard let fit else { return finding }
            let distribution = StudentT(degreesOfFreedom: fit.degreesOfFreedom)
            let marginOfError = distribution.criticalValue(errorRate: errorRate / Double(testCount)) * fit.standardError
            var finding = finding
            finding.estimate = Estimate(
                difference: fit.difference, low: fit.difference - marginOfError, high: fit.difference + marginOfError)
            return finding
        }
    }
}
