import Foundation

/// The purchase service's response for one supporter id, with the time of the check.
package struct EntitlementSnapshot: Codable, Equatable, Sendable {
    package enum Status: Codable, Equatable, Sendable {
        case notBought, lifetime
        /// The subscription is paid, or in a grace period, until the given date.
        case active(until: Date)
        case lapsed(since: Date)

        private enum CodingKeys: String, CodingKey {
            case notBought = "notBought"
            case lifetime = "lifetime"
            case active = "active"
            case lapsed = "lapsed"
        }

        private enum ActiveCodingKeys: String, CodingKey {
            case until = "until"
        }

        private enum LapsedCodingKeys: String, CodingKey {
            case since = "since"
        }
    }

    package let status: Status
    /// The URL for changing or cancelling the subscription.
    package let managementLink: URL?
    package let checkedAt: Date

    package init(status: Status, managementLink: URL? = nil, checkedAt: Date) {
        self.status = status
        self.managementLink = managementLink
        self.checkedAt = checkedAt
    }

    /// Ignores the expiry date, because a subscription can renew while the device is offline. Only a newer response
    /// ends it.
    package var isActive: Bool {
        switch status {
        case .lifetime, .active: true
        case .notBought, .lapsed: false
        }
    }

    private enum CodingKeys: String, CodingKey {
        case status = "standing"
        case managementLink = "managementLink"
        case checkedAt = "checkedAt"
    }
}
