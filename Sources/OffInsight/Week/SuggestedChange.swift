import OffCore
import OffFoundation
import OffRules

/// The change that an insight suggests. It only produces a draft, which the user must save.
package struct SuggestedChange: Equatable, Sendable {
    package let change: PlanChange
    /// The affected rule, as it was at the end of the week.
    package let rule: Rule?
    /// Whether the plan has several rules, in which case the title names `rule`.
    let hasMultipleRules: Bool

    /// Selects a stricter rule after an easy week, a more lenient one after a hard week, and otherwise support for
    /// urges.
    package init(for metrics: WeekMetrics) {
        hasMultipleRules = metrics.rules.count > 1
        guard let plan = metrics.plan, let mostStrainedRule = metrics.rules.first else {
            (change, rule) = (.startPlan, nil)
            return
        }
        let candidates: [(PlanChange, Rule?)] =
            switch metrics.tone {
            case .good where metrics.wasEasy:
                metrics.rules.flatMap { rule in Self.suggestRestrictions(metrics, rule).map { ($0, rule) } }
                    + Weekday.allCases.filter { !plan.days.contains($0) }.map { (.addDay($0), mostStrainedRule) }
            case .mixed: Self.suggestAdjustments(metrics).map { ($0, mostStrainedRule) }
            case .hard, .overrun: Self.suggestRelaxations(metrics, mostStrainedRule).map { ($0, mostStrainedRule) }
            case .good, .sparse, .resting: []
            }
        let replacements: [(PlanChange, Rule?)] = [metrics.mostFrequentNeed, nil, .automatic].map {
            (.replace($0), nil)
        }
        (change, rule) =
            (candidates + replacements).first { $0.draft(from: plan, inRule: $1?.name) != nil } ?? (.replace(nil), nil)
    }

    package func draft(from plan: PlanDraft?) -> PlanDraft? { change.draft(from: plan, inRule: rule?.name) }

    private static func suggestRestrictions(_ metrics: WeekMetrics, _ rule: Rule) -> [PlanChange] {
        var restrictions: [PlanChange] = []
        if let averageMinutes = [metrics.use?.dailyMinutesByRule[rule.id], rule.dailyMinutes].compactMap(\.self).min(),
            averageMinutes >= 15
        {
            restrictions.append(.lowerLimit(minutes: averageMinutes * 9 / 10 / 5 * 5))
        }
        switch rule.boundary {
        case .windows(let windows):
            for window in windows.reversed() where window.end.minutes(since: window.start) >= 45 {
                let end = ClockTime(minute: window.end.minutes - 15)
                restrictions.append(.shortenWindow(window, to: TimeWindow(start: window.start, end: end)))
            }
        case .after(let time) where (metrics.dayStart.hour..<21).contains(time.hour):
            restrictions.append(.openLater(ClockTime(minute: time.minutes + 30)))
        default: break
        }
        return restrictions
    }

    private static func suggestAdjustments(_ metrics: WeekMetrics) -> [PlanChange] {
        if metrics.violationWeekdays == [.sat, .sun], metrics.kept > 0, metrics.unverifiedDays.isEmpty,
            metrics.answeredDayCount == metrics.planDays
        {
            return [.rest(on: metrics.violationWeekdays)]
        }
        return metrics.passes >= 3 ? [.enableStrictMode] : []
    }

    private static func suggestRelaxations(_ metrics: WeekMetrics, _ rule: Rule) -> [PlanChange] {
        var relaxations: [PlanChange] = []
        // The new limit is midway between the current limit and the average usage.
        if let limit = rule.dailyMinutes, metrics.use?.isDisputed == false,
            let averageMinutes = metrics.use?.dailyOpenMinutesByRule[rule.id], averageMinutes >= limit + 20
        {
            relaxations.append(.raiseLimit(minutes: (limit + averageMinutes) / 2 / 5 * 5))
        }
        // No window is suggested at night, because it would reduce sleep.
        let hour = metrics.urges.peakHour?.start ?? (metrics.use?.isSevereOverrun == true ? metrics.use?.peakHour : nil)
        if let hour, (6..<22).contains(hour.hour) {
            relaxations.append(.addWindow(TimeWindow(start: hour, end: ClockTime(minute: hour.minutes + 20))))
        }
        if metrics.hardestDays.count > 3 {
            relaxations.append(.rest(on: [.sat, .sun].filter(metrics.violationWeekdays.contains)))
        }
        if let day = metrics.hardestDays.last, metrics.violationWeekdays.contains(day.day.weekday) {
            relaxations.append(.rest(on: [day.day.weekday]))
        }
        return relaxations
    }
}
