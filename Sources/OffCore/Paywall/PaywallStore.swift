/// Stores the supporter id and its last known entitlement.
package protocol PaywallStore: Sendable {
    func loadSupporter() throws -> SupporterSnapshot?
    func save(_ supporter: SupporterSnapshot) throws
}

package struct SupporterSnapshot: Codable, Equatable, Sendable {
    /// A random id, which is sufficient to restore the purchase.
    package let id: String
    package let entitlement: EntitlementSnapshot?

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case entitlement = "entitlement"
    }
}

extension Storage {
    package var paywall: any PaywallStore { directory == nil ? MockPaywallStore() : SecretPaywallStore(secrets) }
}
