import Foundation
import OffFoundation
import OffShield

/// The gate's rules precomputed for the coming weeks, so that a guard decides by lookup.
///
/// Zones, weekdays, breaks, pending changes, trials, exceptions and the catalogue are all compiled to periods and
/// targets. docs/api.md specifies the format.
package struct Schedule: Encodable, Sendable {
    /// An interval within one Day in which a rule's `Hours` state is constant.
    package struct Period: Encodable, Equatable, Sendable {
        package let day: Day
        package let start: Date
        package internal(set) var end: Date
        package let state: Hours
        /// An index into the track's `plans`, or `nil` if the track has no rule in this period.
        package let plan: Int?

        private enum CodingKeys: String, CodingKey {
            case day = "day"
            case start = "start"
            case end = "end"
            case state = "state"
            case plan = "plan"
        }
    }

    /// One rule of one plan version.
    package struct Plan: Encodable, Equatable, Sendable {
        package let rule: String
        package let title: String
        /// The ids of the covered targets.
        package let targets: [String]
        package let dailyMinutes: Int?
        package let dailyOpens: Int?
        package let strict: Bool
        package let pauseFirst: Bool
        /// The CSS to inject while the rule applies, by target id.
        package let styles: [String: String]
        package let reason: String
        package let replacement: String
        /// `true` for a trial's extra rule, which cannot be edited.
        package let trial: Bool?

        private enum CodingKeys: String, CodingKey {
            case rule = "rule"
            case title = "title"
            case targets = "places"
            case dailyMinutes = "dailyMinutes"
            case dailyOpens = "dailyOpens"
            case strict = "strict"
            case pauseFirst = "pauseFirst"
            case styles = "styles"
            case reason = "reason"
            case replacement = "replacement"
            case trial = "trial"
        }
    }

    /// The periods of the rule at one index in the plan, across all Days.
    package struct Track: Encodable, Equatable, Sendable {
        package internal(set) var periods: [Period] = []
        package internal(set) var plans: [Plan] = []

        private enum CodingKeys: String, CodingKey {
            case periods = "periods"
            case plans = "plans"
        }
    }

    /// The URL patterns of one target. An address belongs to the first entry that it matches.
    package struct TargetMatch: Encodable, Equatable, Sendable {
        package let id: String
        package let owner: AppOrSite
        package let feed: Bool?
        package let site: SiteMatch
        /// The path prefix that the address must also have.
        package let path: [String]
        package let allowedLinks: AllowedLinks?

        private enum CodingKeys: String, CodingKey {
            case id = "id"
            case owner = "owner"
            case feed = "feed"
            case site = "site"
            case path = "path"
            case allowedLinks = "waysIn"
        }
    }

    package struct RunningPass: Encodable, Equatable, Sendable {
        package let app: AppOrSite
        package let owner: AppOrSite
        package let start: Date
        package let end: Date
        /// The names of the rules that the pass suspends, unless they are strict.
        package let lifts: [String]

        private enum CodingKeys: String, CodingKey {
            case app = "app"
            case owner = "owner"
            case start = "start"
            case end = "end"
            case lifts = "lifts"
        }
    }

    /// A usage interval, or a zero-length interval for a pause confirmation.
    package struct Interval: Encodable, Equatable, Sendable {
        package let app: AppOrSite
        package let owner: AppOrSite
        package let target: String
        package let day: Day
        package let start: Date
        package let end: Date

        private enum CodingKeys: String, CodingKey {
            case app = "app"
            case owner = "owner"
            case target = "place"
            case day = "day"
            case start = "start"
            case end = "end"
        }
    }

    /// The server's time, which a guard uses if its own clock differs.
    package let now: Date
    /// The first rule's contiguous periods from the start of today. The last week is regular, so a guard can repeat it
    /// after the periods end.
    package let periods: [Period]
    package let plans: [Plan]
    package let otherRules: [Track]
    /// The closed periods of quiet times. They are never repeated.
    package let quiet: Track
    /// The ids of the targets that a quiet time blocks today, for a guard that starts one while offline.
    package let quietTargets: [String]
    /// During a trial, the instant from which a guard enforces periods without showing them to the user.
    package let blindedFrom: Date?
    package let targets: [TargetMatch]
    package let passes: [RunningPass]
    package let pauseConfirmations: [Interval]
    package let usage: [Interval]
    package let openGapMilliseconds = UsageSpan.openGapMilliseconds

    package var tracks: [Track] { [Track(periods: periods, plans: plans)] + otherRules }

    private enum CodingKeys: String, CodingKey {
        case now = "now"
        case periods = "periods"
        case plans = "plans"
        case otherRules = "otherRules"
        case quiet = "quiet"
        case quietTargets = "quietPlaces"
        case blindedFrom = "untoldFrom"
        case targets = "places"
        case passes = "passes"
        case pauseConfirmations = "goOns"
        case usage = "usage"
        case openGapMilliseconds = "openGapMilliseconds"
    }
}
