import Foundation
import Synchronization

/// The source of the current time and the system time zone.
package protocol WallClock: Sendable {
    var now: Date { get }
    /// The system zone. It is not cached, because it can change while the process runs.
    var zone: TimeZone { get }
}

package struct SystemClock: WallClock {
    package init() {}

    package var now: Date { Date(milliseconds: Date().milliseconds) }

    package var zone: TimeZone {
        NSTimeZone.resetSystemTimeZone()
        return .current
    }
}

/// A manually advanced clock for previews and tests.
package final class MockClock: WallClock {
    private let state: Mutex<(now: Date, zone: TimeZone)>

    package init(now: Date, zone: TimeZone = .gmt) { state = Mutex((now, zone)) }

    package var now: Date {
        get { state.withLock { $0.now } }
        set { state.withLock { $0.now = newValue } }
    }

    package var zone: TimeZone {
        get { state.withLock { $0.zone } }
        set { state.withLock { $0.zone = newValue } }
    }
}
