import OffFoundation

/// A predefined set of days, hours and limits.
package enum PlanPreset: String, CaseIterable, Sendable {
    case evening = "evening"
    case lunch = "lunch"
    case morningFocus = "morning-focus"
    case weekdayDetox = "weekday-detox"
    case halfHour = "half-hour"
    case sleep = "sleep"

    /// The preset whose days, hours and limits `rule` has, if any.
    package init?(matching rule: Rule) {
        guard let match = Self.allCases.first(where: { $0.applied(to: rule) == rule }) else { return nil }
        self = match
    }

    package var name: String {
        switch self {
        case .evening: "Evenings only"
        case .lunch: "Lunch break"
        case .morningFocus: "Morning focus"
        case .weekdayDetox: "Weekday detox"
        case .halfHour: "Half an hour"
        case .sleep: "Better sleep"
        }
    }

    /// A description such as "Open 19:00–21:00, every day".
    package var summary: String {
        let rule = applied(to: Rule())
        return "\(rule.hoursText.sentenceCased), \(rule.daysText)"
    }

    /// Returns `rule` with this preset's days, hours and limits. Its apps and strictness are unchanged.
    package func applied(to rule: Rule) -> Rule {
        var rule = rule
        rule.days = self == .morningFocus || self == .weekdayDetox ? Weekday.mondayToFriday : Weekday.everyDay
        rule.boundary = boundary
        rule.dailyMinutes = self == .halfHour ? 30 : nil
        rule.dailyOpens = nil
        return rule
    }

    /// Returns whether `rule` still has the settings that this preset's name refers to.
    func nameDescribes(of rule: Rule) -> Bool {
        let presetRule = applied(to: rule)
        return presetRule.boundary == rule.boundary
            && (self != .halfHour || presetRule.dailyMinutes == rule.dailyMinutes)
            && (self != .weekdayDetox || presetRule.days == rule.days)
    }

    private var boundary: TimeBoundary {
        func window(_ start: Int, _ end: Int) -> TimeBoundary {
            .windows([TimeWindow(start: ClockTime(hour: start), end: ClockTime(hour: end))])
        }
        return switch self {
        case .evening: window(19, 21)
        case .lunch: window(12, 13)
        case .morningFocus: .after(ClockTime(hour: 12))
        case .weekdayDetox: .never
        case .halfHour: .anytime
        case .sleep: window(7, 22)
        }
    }
}
