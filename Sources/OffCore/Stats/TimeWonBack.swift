import OffFoundation
import OffRules

/// The earlier daily average less the present one, summed over the watched Days that are over.
///
/// The Day on which a guard was paired is excluded, as is one whose check-in disputes or contradicts the measurement.
package struct TimeWonBack: Equatable, Sendable {
    package enum Basis: String, Encodable, Sendable {
        /// Compares browser history with the usage that a browser extension measured.
        case history = "history"
        /// Compares the user's estimate with all measured usage.
        case stated = "stated"
    }

    /// What measured the present use.
    package enum MeasurementSource: String, Encodable, Sendable {
        case `extension` = "extension"
        case phone = "phone"
        /// The extension, and a phone or an import.
        case mixed = "mixed"
    }

    /// One Day's measured minutes and the earlier daily minutes of the same apps.
    private struct Comparison {
        let usageSummary: DayUsageSummary
        let earlierMinutes: Double
        let presentMinutes: Double
    }

    package let basis: Basis
    package let measuredBy: MeasurementSource
    /// The number of Days of history in `earlierAverage`.
    package let earlierDays: Int?
    package let days: Int
    /// The Days that are excluded because the check-in reports use that was not measured.
    package let contradictedDayCount: Int
    package let earlierAverage: Double
    package let presentAverage: Double

    /// `nil` without a basis, or without a watched Day to compare with it.
    package init?(dayHistory: DayHistory, estimate: UsageEstimate?, readUsage: (ClosedRange<Day>) -> [UsageInterval]) {
        guard let first = dayHistory.plans.firstOwnPlan?.effectiveFrom else { return nil }
        let usageSummaries = dayHistory.usageSummaries.filter {
            $0.isWhole && first <= $0.day && $0.day < dayHistory.today
                && dayHistory.checkIn(on: $0.day)?.measurementWrong != true
        }
        let history = (dayHistory.plans.daysBeforeFirstPlan.map(readUsage) ?? []).filter(\.isFromBrowserHistory)
        let historyDayCount = DailyMinutes(history).dayCount
        // A few Days of history are less reliable than the user's own estimate.
        let hasEnoughHistory = historyDayCount >= (estimate == nil ? 3 : 7)
        var comparisons =
            hasEnoughHistory ? Self.compareUsage(usageSummaries, withHistory: history, plans: dayHistory.plans) : []
        (basis, earlierDays) = comparisons.isEmpty ? (.stated, nil) : (.history, historyDayCount)
        if comparisons.isEmpty, let estimate {
            comparisons = Self.compareUsage(
                usageSummaries, withEstimate: estimate, plans: dayHistory.plans, readUsage: readUsage)
        }

        let counted = comparisons.filter { !Self.isGainContradicted($0, dayHistory: dayHistory) }
        guard let earlier = counted.map(\.earlierMinutes).mean, let present = counted.map(\.presentMinutes).mean else {
            return nil
        }
        (days, earlierAverage, presentAverage) = (counted.count, earlier, present)
        contradictedDayCount = comparisons.count - counted.count
        measuredBy = basis == .history ? .extension : Self.findMeasurementSource(of: counted.map(\.usageSummary))
    }

    /// The extension measures only what the plan names, so each version is compared with its own part of `history`.
    private static func compareUsage(
        _ usageSummaries: [DayUsageSummary], withHistory history: [UsageInterval], plans: PlanTimeline
    )
        -> [Comparison]
    {
        let historyDays = DailyMinutes(history)
        var averages: [PlanTimeline.PlanKey: Double] = [:]
        return usageSummaries.compactMap { usageSummary in
            guard let present = usageSummary.browserMinutes, let plan = plans.plan(on: usageSummary.day) else {
                return nil
            }
            let key = plans.makePlanKey(on: usageSummary.day)
            let earlier =
                averages[key] ?? historyDays.counting(only: history.covered(by: plan.draft.allTargetsRule)).average
                ?? 0
            averages[key] = earlier
            return earlier > 0
                ? Comparison(usageSummary: usageSummary, earlierMinutes: earlier, presentMinutes: present) : nil
        }
    }

    /// Counts only the estimated apps and sites, on the Days whose plan names all of them.
    private static func compareUsage(
        _ usageSummaries: [DayUsageSummary], withEstimate estimate: UsageEstimate, plans: PlanTimeline,
        readUsage: (ClosedRange<Day>) -> [UsageInterval]
    ) -> [Comparison] {
        guard let scope = estimate.makeScopeRule(plans: plans) else { return [] }
        var coverageByPlan: [PlanTimeline.PlanKey: (includesScope: Bool, exceedsScope: Bool)] = [:]
        return usageSummaries.compactMap { usageSummary in
            guard let plan = plans.plan(on: usageSummary.day) else { return nil }
            let key = plans.makePlanKey(on: usageSummary.day)
            if coverageByPlan[key] == nil {
                let rule = plan.draft.measuredRule
                coverageByPlan[key] = (rule.coversTargets(of: scope), !scope.coversTargets(of: rule))
            }
            guard let coverage = coverageByPlan[key], coverage.includesScope else { return nil }
            let present =
                coverage.exceedsScope && usageSummary.minutes > 0
                ? UsageSpan.minutes(in: readUsage(usageSummary.day...usageSummary.day).covered(by: scope))
                : usageSummary.minutes
            return Comparison(
                usageSummary: usageSummary, earlierMinutes: Double(estimate.minutesPerDay), presentMinutes: present)
        }
    }

    /// An answer of no or partly on a Day measured within the plan means that the measurement missed some use. The
    /// measured minutes are then a lower bound, which can prove a loss but not a gain.
    private static func isGainContradicted(_ comparison: Comparison, dayHistory: DayHistory) -> Bool {
        let adherence = dayHistory.checkIn(on: comparison.usageSummary.day)?.adherence
        return (adherence == .no || adherence == .partly) && !comparison.usageSummary.exceedsPlan
            && comparison.presentMinutes < comparison.earlierMinutes
    }

    private static func findMeasurementSource(of usageSummaries: [DayUsageSummary]) -> MeasurementSource {
        if usageSummaries.allSatisfy({ $0.browserMinutes == $0.minutes }) { return .extension }
        return usageSummaries.allSatisfy { $0.browserMinutes == nil } ? .phone : .mixed
    }

    /// The total minutes saved. It is negative if usage increased.
    package var minutes: Double { (earlierAverage - presentAverage) * Double(days) }

    /// A description such as "4 h 20 min won back".
    package var headline: String {
        guard abs(minutes) >= 1 else { return "About the same as before" }
        let amount =
            abs(minutes) < 600 ? abs(minutes).durationText : Int((abs(minutes) / 60).rounded()).counting("hour")
        return minutes > 0 ? "\(amount) won back" : "\(amount) more than before"
    }

    package var detail: String {
        let (period, present, earlier) = (
            days.counting("day"), presentAverage.durationText, earlierAverage.durationText
        )
        let comparison =
            switch measuredBy {
            case .extension:
                "Over \(period), the browser extension measured \(present) a day, against \(earlier) before your plan."
            case .phone: "Over \(period), your phone reported \(present) a day, against \(earlier) before your plan."
            case .mixed:
                "Over \(period), the browser extension and your phone or imports measured \(present) a day, "
                    + "against \(earlier) before your plan."
            }
        guard contradictedDayCount > 0 else { return comparison }
        return
            "\(comparison) That leaves out \(contradictedDayCount.counting("day")) with a slip that Off did not measure."
    }

    package var basisText: String {
        guard let earlierDays else { return "The earlier figure is your own estimate." }
        return
            "The earlier figure is from \(earlierDays.counting("day")) of your browser’s history, which tends to run low."
    }
}
