import OffFoundation
import OffRules

/// The command-line options that set the fields of a `Rule`.
struct RuleOptions {
    /// An option and its `--no-` form.
    private struct BooleanOption {
        let on: Option
        let off: Option
        let field: any WritableKeyPath<Rule, Bool> & Sendable

        init(_ name: String, _ field: any WritableKeyPath<Rule, Bool> & Sendable, on: String, off: String) {
            (self.on, self.off, self.field) = (Option(name, help: on), Option("no-\(name)", help: off), field)
        }
    }

    private static let preset = Option("preset", "NAME", .cases(of: PlanPreset.self), help: "Ready-made days and hours")
    private static let apps = Option("apps", "A,B", help: "The apps that the rule covers")
    private static let feedsOnly = Option(
        "feeds-only", "A,B", help: "Those of the apps of which only the feeds are covered")
    private static let sites = Option("sites", "A,B", help: "Other sites. One with a path covers only that path")
    private static let except = Option("except", "A,B", help: "Hosts or paths that the rule leaves open")
    private static let days = Option("days", "DAYS", help: "Such as mon,wed or mon-fri, or all")
    private static let windows = Option("windows", "HOURS", help: "Allow within these, such as 12:00-13:00,19:00-21:00")
    private static let closed = Option("closed", "HOURS", help: "Allow except within these, such as 09:00-17:00")
    private static let after = Option("after", "TIME", help: "Allow from this time until the day ends")
    private static let anytime = Option("anytime", help: "Allow all day, with a limit or a pause first")
    private static let never = Option("never", help: "Do not allow at all")
    private static let minutes = Option("minutes", "N", help: "Minutes a day, or none")
    private static let opens = Option("opens", "N", help: "Opens a day, or none")
    private static let passes = Option("passes", "N", help: "Passes a day, or none for no limit")
    private static let booleanOptions = [
        BooleanOption(
            "whole-plan", \.isWholePlan, on: "Cover all that the other rules name",
            off: "Cover only its own apps and sites"),
        BooleanOption("strict", \.isStrict, on: "Grant no passes", off: "Grant passes"),
        BooleanOption("pause-first", \.pausesFirst, on: "Begin each open with the pause", off: "Open without a pause"),
        BooleanOption(
            "hide-suggestions", \.hidesSuggestions, on: "Hide what YouTube recommends",
            off: "Show what YouTube recommends"),
    ]

    static let all =
        [preset, apps, feedsOnly, sites, except, days, windows, closed, after, anytime, never, minutes, opens, passes]
        + booleanOptions.flatMap { [$0.on, $0.off] }

    let invocation: Invocation

    /// Returns `current` with the options applied.
    /// - Parameter hasHours: `false` for a new rule, whose hours the options must specify.
    func applied(to current: Rule, hasHours: Bool) throws -> Rule {
        try invocation.requireAtMostOne(of: Self.windows, Self.closed, Self.after, Self.anytime, Self.never)
        var rule = (invocation.choice(Self.preset) as PlanPreset?)?.applied(to: current) ?? current
        for option in Self.booleanOptions where invocation.has(option.on) || invocation.has(option.off) {
            try invocation.requireAtMostOne(of: option.on, option.off)
            rule[keyPath: option.field] = invocation.has(option.on)
        }
        try setCoverage(of: &rule)
        try setTimes(of: &rule, hasHours: hasHours || invocation.has(Self.preset))
        return rule
    }

    /// Returns `Trial.standardRule` with the options applied.
    func trialRule() throws -> Rule {
        var rule = Trial.standardRule
        rule.isWholePlan = !invocation.has(Self.apps) && !invocation.has(Self.sites)
        let requestedRule = try applied(to: rule, hasHours: true)
        return try applied(
            to: rule, hasHours: !(requestedRule.hasLimit || requestedRule.pausesFirst || requestedRule.hidesSuggestions)
        )
    }

    private func setCoverage(of rule: inout Rule) throws {
        let apps = try parseSocialApps(Self.apps) ?? rule.apps
        rule.apps = apps
        rule.feedsOnly = try parseSocialApps(Self.feedsOnly) ?? rule.feedsOnly.filter(apps.contains)
        rule.sites = try sites(Self.sites) ?? rule.sites
        rule.exceptions = try sites(Self.except) ?? rule.exceptions
    }

    private func setTimes(of rule: inout Rule, hasHours: Bool) throws {
        if let days = invocation.list(Self.days) { rule.days = Set(try days.flatMap(Self.parseWeekdays)) }
        if invocation.has(Self.minutes) { rule.dailyMinutes = try parseLimit(Self.minutes) }
        if invocation.has(Self.opens) { rule.dailyOpens = try parseLimit(Self.opens) }
        if invocation.has(Self.passes) { rule.dailyPasses = try parseLimit(Self.passes) }
        if let boundary = try boundary() {
            rule.boundary = boundary
        } else if !hasHours {
            guard rule.hasLimit || rule.pausesFirst || rule.hidesSuggestions else {
                throw ArgumentError(
                    "A new rule needs its hours: --preset, --windows, --closed, --after, --never or --minutes.")
            }
            rule.boundary = .anytime
        }
    }

    private func boundary() throws -> TimeBoundary? {
        if let windows = invocation.list(Self.windows) { return .windows(try windows.map(Self.parseWindow)) }
        if let windows = invocation.list(Self.closed) { return .closed(try windows.map(Self.parseWindow)) }
        if let time = try invocation.value(Self.after, expecting: ClockTime.expectedText, read: { ClockTime($0) }) {
            return .after(time)
        }
        return invocation.has(Self.anytime) ? .anytime : invocation.has(Self.never) ? .never : nil
    }

    private func sites(_ option: Option) throws -> [Site]? {
        try invocation.text(option).map { try [Site](typed: $0) }
    }

    private func parseLimit(_ option: Option) throws -> Int? {
        invocation.text(option) == "none" ? nil : try invocation.integer(option)
    }

    private func parseSocialApps(_ option: Option) throws -> [SocialApp]? {
        try invocation.list(option)?.map { name in
            if let app = SocialApp(typed: name) { return app }
            let appNames = SocialApp.allCases.map(\.rawValue)
            throw ArgumentError(
                unknown: "app", name, among: appNames, advice: "Choose from \(appNames.listed()), or use --sites.")
        }.uniqued
    }

    /// Parses `text` as one weekday, a range that may wrap around the end of the week, or `all`.
    private static func parseWeekdays(_ text: String) throws -> [Weekday] {
        guard text != "all" else { return Weekday.allCases }
        let bounds = try text.split(separator: "-", maxSplits: 1, omittingEmptySubsequences: false).map { name in
            let day = Weekday.allCases.first { [$0.rawValue, $0.name.lowercased()].contains(name.lowercased()) }
            guard let day else {
                throw ArgumentError(unknown: "day", String(name), among: Weekday.allCases.map(\.rawValue))
            }
            return day.index
        }
        let length = (bounds[bounds.count - 1] - bounds[0] + 7) % 7
        return (0...length).map { Weekday.allCases[(bounds[0] + $0) % 7] }
    }

    private static func parseWindow(_ text: String) throws -> TimeWindow {
        let bounds = text.split { $0 == "-" || $0 == "–" }.map { ClockTime(String($0).trimmed) }
        guard bounds.count == 2, let start = bounds[0], let end = bounds[1] else {
            throw ArgumentError("A window is hours such as 19:00-21:00, not '\(text)'.")
        }
        return TimeWindow(start: start, end: end)
    }
}
