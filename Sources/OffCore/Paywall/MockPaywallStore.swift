import Synchronization

package final class MockPaywallStore: PaywallStore {
    private let stored = Mutex<SupporterSnapshot?>(nil)

    package init() {}

    package func loadSupporter() -> SupporterSnapshot? { stored.withLock { $0 } }
    package func save(_ supporter: SupporterSnapshot) { stored.withLock { $0 = supporter } }
}
