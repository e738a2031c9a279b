import Foundation
import Synchronization

/// Uploads events to the distributor of this build.
package protocol AnalyticsService: Sendable {
    /// Identifies the server and account. A change of this value requires new consent.
    var recipient: String { get }
    var host: String { get }
    func send(_ events: [AnalyticsEvent], from installation: UUID) async throws(AnalyticsError)
}

package final class MockAnalyticsService: AnalyticsService {
    package let recipient: String
    package let host = "analytics.example"
    private let state = Mutex<(received: [(AnalyticsEvent, UUID)], failure: AnalyticsError?)>(([], nil))

    package init(recipient: String = "mock") { self.recipient = recipient }

    package var received: [(event: AnalyticsEvent, installation: UUID)] { state.withLock { $0.received } }

    /// The error that every call throws while it is set.
    package var failure: AnalyticsError? {
        get { state.withLock { $0.failure } }
        set { state.withLock { $0.failure = newValue } }
    }

    package func send(_ events: [AnalyticsEvent], from installation: UUID) throws(AnalyticsError) {
        if let failure { throw failure }
        state.withLock { $0.received += events.map { ($0, installation) } }
    }
}
