import OffFoundation

extension Rule {
    /// The display name. A rule with the default name is titled by its apps and sites.
    package var title: String { name == Self.defaultName ? appsText : name }

    /// The covered apps and sites, such as "Instagram and YouTube’s feeds".
    package var appsText: String { Self.formatTruncatedList(subjects) }

    private var subjects: [String] {
        let appNames = apps.map { feedsOnly.contains($0) ? "\($0.name)’s feeds" : $0.name }
        return (isWholePlan ? ["Everything in your plan"] : []) + appNames
            + sites.map { AppOrSite.site($0).title }.uniqued
    }

    /// The weekdays, such as "every day" or "on Mon, Wed and Fri".
    package var daysText: String {
        switch days {
        case Weekday.everyDay: "every day"
        case Weekday.mondayToFriday: "Monday to Friday"
        case [.sat, .sun]: "at weekends"
        default: "on " + days.sorted().map(\.shortName).listed()
        }
    }

    /// The hours and limits, such as "open 19:00–21:00 for up to 30 minutes".
    package var hoursText: String {
        let limits = [dailyMinutes?.counting("minute"), dailyOpens?.counting("open")].compactMap(\.self)
        let budget = limits.isEmpty ? "" : " for up to \(limits.listed())"
        return switch boundary {
        case .anytime: "open\(budget)"
        case .after(let time): "open after \(time.name)\(budget)"
        case .windows(let windows): "open \(windows.map(\.name).listed())\(budget)"
        case .closed(let windows):
            "closed \(windows.map(\.name).listed())\(budget.isEmpty ? "" : " and otherwise open\(budget)")"
        case .never: "closed"
        }
    }

    /// A one-sentence description of the rule.
    package var sentence: String { sentence(when: daysText) }

    func sentence(when days: String) -> String {
        let isSingular = subjects.count == 1 && feedsOnly.isEmpty
        let exceptionsText = exceptions.isEmpty ? "" : " (except \(Self.formatTruncatedList(exceptions.map(\.name))))"
        let extras = [
            pausesFirst ? "a pause first" : nil, hidesSuggestions ? "suggestions hidden" : nil,
            isStrict || dailyPasses == 0 ? "no passes" : dailyPasses?.counting("pass a day", "passes a day"),
        ].compactMap(\.self)
        let suffix = extras.isEmpty ? "" : ", with \(extras.listed())"
        let when = hoursText + (days.isEmpty ? "" : hoursText.contains(" ") ? ", " : " ") + days
        return "\(appsText)\(exceptionsText) \(isSingular ? "is" : "are") \(when)\(suffix)."
    }

    static func formatTruncatedList(_ names: [String]) -> String {
        (names.count > 5 ? names.prefix(4) + ["\(names.count - 4) more"] : names).listed()
    }
}

extension PlanDraft {
    /// The description of the only rule, or a list of the rule titles.
    package var summary: String {
        rules.count == 1 ? firstRule.sentence : "\(rules.count) rules: \(rules.map(\.title).joined(separator: "; "))."
    }
}
