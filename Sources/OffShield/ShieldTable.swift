import Foundation

/// One of the plan's apps or sites, which a shield always covers entirely.
package struct ShieldScope: Hashable, Codable, Sendable {
    /// The `AppOrSite` identifier.
    package let app: String
    /// Whether a feeds-only rule also shields it.
    package let coversFeeds: Bool

    package init(app: String, coversFeeds: Bool) {
        self.app = app
        self.coversFeeds = coversFeeds
    }

    private enum CodingKeys: String, CodingKey {
        case app = "app"
        case coversFeeds = "coversFeeds"
    }
}

/// The schedule in the format that the extensions read. Only the app writes it, atomically.
///
/// Hours are wall-clock times, so the table remains valid across zone and clock changes without a launch of Off.
/// Repeated values are stored once and referenced by index.
package struct ShieldTable: Codable, Equatable, Sendable {
    package struct Target: Codable, Equatable, Sendable {
        package let scope: ShieldScope
        package let name: String
        package let tokens: [ShieldToken]
        /// The domain to filter, for a site that has no token.
        package let domain: String?
        /// The last effective Day, set when the user removes the pick.
        package let lastDay: Int?

        package init(scope: ShieldScope, name: String, tokens: [ShieldToken], domain: String?, lastDay: Int?) {
            self.scope = scope
            self.name = name
            self.tokens = tokens
            self.domain = domain
            self.lastDay = lastDay
        }

        private enum CodingKeys: String, CodingKey {
            case scope = "place"
            case name = "name"
            case tokens = "tokens"
            case domain = "domain"
            case lastDay = "lastDay"
        }
    }

    package struct Rule: Codable, Hashable, Sendable {
        package let name: String
        package let targets: [Int]
        /// The minute limit minus the usage recorded from other sources.
        package var minutesLeft: Int?
        package var isOutOfOpens = false
        package var isStrict = false
        package var pausesFirst = false

        package init(name: String, targets: [Int]) {
            self.name = name
            self.targets = targets
        }

        private enum CodingKeys: String, CodingKey {
            case name = "name"
            case targets = "targets"
            case minutesLeft = "minutesLeft"
            case isOutOfOpens = "isOutOfOpens"
            case isStrict = "isStrict"
            case pausesFirst = "pausesFirst"
        }
    }

    /// The indices of a rule and of its hours on one Day.
    package struct Slot: Codable, Hashable, Sendable {
        package let rule: Int
        package let hours: Int

        package init(rule: Int, hours: Int) {
            self.rule = rule
            self.hours = hours
        }

        private enum CodingKeys: String, CodingKey {
            case rule = "rule"
            case hours = "hours"
        }
    }

    /// A quiet time, pass or pause confirmation, in absolute time.
    package struct Interval: Codable, Equatable, Sendable {
        package let targets: [Int]
        package let start: Date
        package let end: Date
        /// The names of the rules that a pass suspends.
        package let lifts: [String]

        package init(targets: [Int], start: Date, end: Date, lifts: [String] = []) {
            self.targets = targets
            self.start = start
            self.end = end
            self.lifts = lifts
        }

        func isActive(_ target: Int, at instant: Date) -> Bool {
            start <= instant && instant < end && targets.contains(target)
        }

        private enum CodingKeys: String, CodingKey {
            case targets = "targets"
            case start = "start"
            case end = "end"
            case lifts = "lifts"
        }
    }

    package let rulePeriods: [ShieldClock.DayRulePeriod]
    package let firstDay: Int
    package var targets: [Target] = []
    package var rules: [Rule] = []
    package var hours: [ShieldHours] = []
    package var dayPatterns: [[Slot]] = []
    /// An index into `dayPatterns` for each Day from `firstDay`. The last week repeats.
    package var days: [Int] = []
    package var quiet: [Interval] = []
    /// The passes and pause confirmations. Each also satisfies `pausesFirst`.
    package var passes: [Interval] = []
    /// The user's reason for the plan, which the shield displays.
    package var reason = ""

    package init(rulePeriods: [ShieldClock.DayRulePeriod], firstDay: Int) {
        self.rulePeriods = rulePeriods
        self.firstDay = firstDay
    }

    func slots(on day: Int) -> [(rule: Rule, hours: ShieldHours)] {
        let (index, lastWeek) = (max(0, day - firstDay), days.count - 7)
        let kind = days[index < days.count ? index : lastWeek + (index - lastWeek) % 7]
        return dayPatterns[kind].map { (rules[$0.rule], hours[$0.hours]) }
    }

    func isActive(_ target: Int, on day: Int) -> Bool { day <= targets[target].lastDay ?? .max }

    /// Whether all indices are in bounds, so that a corrupt file cannot crash an extension.
    var isValid: Bool {
        !rulePeriods.isEmpty && days.count >= 7 && days.allSatisfy(dayPatterns.indices.contains)
            && dayPatterns.joined().allSatisfy { rules.indices.contains($0.rule) && hours.indices.contains($0.hours) }
            && rules.allSatisfy { $0.targets.allSatisfy(targets.indices.contains) }
    }

    private enum CodingKeys: String, CodingKey {
        case rulePeriods = "eras"
        case firstDay = "firstDay"
        case targets = "targets"
        case rules = "rules"
        case hours = "hours"
        case dayPatterns = "kindsOfDay"
        case days = "days"
        case quiet = "quiet"
        case passes = "passes"
        case reason = "reason"
    }
}
