import OffFoundation
import OffRules
import OffShield

/// The user's selection in the system picker for one of the plan's apps or sites.
package struct ShieldPick: Equatable, Codable, Sendable {
    package let app: AppOrSite
    package internal(set) var tokens: [ShieldToken]
    /// Whether a feeds-only rule shields the whole app.
    package let coversFeeds: Bool
    let firstDay: Day
    /// The last effective Day, set when the pick is removed or replaced.
    package internal(set) var lastDay: Day?

    private enum CodingKeys: String, CodingKey {
        case app = "app"
        case tokens = "tokens"
        case coversFeeds = "coversFeeds"
        case firstDay = "firstDay"
        case lastDay = "lastDay"
    }
}

/// Tokens are device-specific, so these settings are neither synced nor exported.
struct ShieldSettings: Equatable, Codable, Sendable {
    var picks: [ShieldPick] = []
    var hasBeenOffered = false
    /// Whether a shield reported a token that belongs to no pick.
    var hasUnknownToken = false
    /// The last authorization decision, which iOS does not report at launch. `nil` if none is recorded.
    var isAuthorized: Bool?

    var wasAuthorized: Bool { isAuthorized ?? !picks.isEmpty }

    /// A denial invalidates every token, so approval after one removes the picks.
    mutating func recordApproval() {
        if isAuthorized == false { (picks, hasUnknownToken) = ([], false) }
        isAuthorized = true
    }

    private enum CodingKeys: String, CodingKey {
        case picks = "picks"
        case hasBeenOffered = "hasBeenOffered"
        case hasUnknownToken = "hasStrayToken"
        case isAuthorized = "isAuthorized"
    }
}

extension SettingKey where Value == ShieldSettings {
    static let shields = device("shields")
}

extension ShieldScope {
    init(_ app: AppOrSite, coversFeeds: Bool) { self.init(app: app.description, coversFeeds: coversFeeds) }

    /// The target that the gate evaluates for this scope.
    var target: Target? { AppOrSite(app).map { Target($0, isFeed: coversFeeds ? nil : false) } }
}
