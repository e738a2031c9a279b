import Foundation
import OffShield
import Synchronization

/// The Screen Time services, on a host that supports them.
package struct ShieldServices: Sendable {
    let engine: ShieldEngine
    let permission: any ScreenTimePermission

    package init(engine: ShieldEngine, permission: any ScreenTimePermission) {
        self.engine = engine
        self.permission = permission
    }

    /// Returns a mock that accepts every request and never calls back.
    @MainActor package static func mock(isGranted: Bool) -> ShieldServices {
        ShieldServices(
            engine: ShieldEngine(screenTime: MockScreenTime(), files: MockShieldFiles()),
            permission: MockScreenTimePermission(isGranted: isGranted))
    }
}

package final class MockScreenTime: ScreenTime {
    private let names = Mutex<Set<String>>([])

    package init() {}

    package var activityNames: [String] { names.withLock { Array($0) } }

    package func start(_ activity: ShieldActivity) { names.withLock { _ = $0.insert(activity.name) } }
    package func stop(activityNamed name: String) { names.withLock { _ = $0.remove(name) } }
    package func show(_ shields: Shields) {}
}

@MainActor
final class MockScreenTimePermission: ScreenTimePermission {
    var isGranted: Bool
    var isDenied = false
    var refreshedTokens: [ShieldToken: ShieldToken] = [:]

    init(isGranted: Bool) { self.isGranted = isGranted }

    func request() { (isGranted, isDenied) = (true, false) }
    func refreshToken(_ token: ShieldToken) -> ShieldToken? { refreshedTokens[token] }
}
