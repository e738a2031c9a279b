import Foundation
import Synchronization

/// Provides web checkout and entitlement lookup. Off never receives card details, names or email addresses.
package protocol PurchaseService: Sendable {
    var host: String { get }
    func checkoutLink(for supporterID: String) -> URL
    func entitlement(of supporterID: String, at now: Date) async throws(PaywallError) -> EntitlementSnapshot
}

package final class MockPurchaseService: PurchaseService {
    package let host = "purchases.example"
    private let state = Mutex<(statuses: [String: EntitlementSnapshot.Status], failure: PaywallError?, calls: Int)>(
        ([:], nil, 0))

    package init() {}

    package var calls: Int { state.withLock { $0.calls } }

    /// The error that every call throws while it is set.
    package var failure: PaywallError? {
        get { state.withLock { $0.failure } }
        set { state.withLock { $0.failure = newValue } }
    }

    package func set(_ status: EntitlementSnapshot.Status, for supporterID: String) {
        state.withLock { $0.statuses[supporterID] = status }
    }

    package func checkoutLink(for supporterID: String) -> URL { URL(filePath: "/checkout/\(supporterID)") }

    package func entitlement(of supporterID: String, at now: Date) throws(PaywallError) -> EntitlementSnapshot {
        state.withLock { $0.calls += 1 }
        if let failure { throw failure }
        return EntitlementSnapshot(status: state.withLock { $0.statuses[supporterID] ?? .notBought }, checkedAt: now)
    }
}
