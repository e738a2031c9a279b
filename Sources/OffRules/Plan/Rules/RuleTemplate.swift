import OffFoundation

/// A predefined rule. Each names its own apps or covers the whole plan, so it can be added to any plan.
package enum RuleTemplate: CaseIterable, Sendable {
    case noShortVideos, notAtWork, notInBed

    /// Returns the templates whose names are not used in `plan`.
    package static func offered(for plan: PlanDraft) -> [RuleTemplate] {
        allCases.filter { plan.rule(named: $0.name) == nil }
    }

    package var name: String {
        switch self {
        case .noShortVideos: "No short videos"
        case .notAtWork: "Not at work"
        case .notInBed: "Not in bed"
        }
    }

    package var summary: String {
        switch self {
        case .noShortVideos: "Closes Shorts, Reels, Spotlight and TikTok"
        case .notAtWork, .notInBed: "Everything \(rule.hoursText), \(rule.daysText)"
        }
    }

    package var rule: Rule {
        var rule = Rule(name: name)
        rule.applyDefaultDailyPasses()
        switch self {
        case .noShortVideos:
            rule.apps = [.tiktok]
            rule.sites = Site.shortVideos.map(\.site)
        case .notAtWork:
            (rule.isWholePlan, rule.days, rule.boundary) = (true, Weekday.mondayToFriday, .closed([.workingHours]))
        case .notInBed:
            rule.isWholePlan = true
            rule.boundary = .closed([TimeWindow(start: ClockTime(hour: 23), end: ClockTime(hour: 7))])
        }
        return rule
    }
}

extension TimeWindow {
    static let workingHours = TimeWindow(start: ClockTime(hour: 9), end: ClockTime(hour: 17))
}
