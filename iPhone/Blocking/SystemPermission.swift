import FamilyControls
import Foundation
import ManagedSettings
import OffShield
import UserNotifications

struct SystemPermission: ScreenTimePermission {
    var isGranted: Bool { ![.notDetermined, .denied].contains(AuthorizationCenter.shared.authorizationStatus) }
    var isDenied: Bool { AuthorizationCenter.shared.authorizationStatus == .denied }

    nonisolated func request() async throws {
        try await AuthorizationCenter.shared.requestAuthorization(for: .individual)
        // Before iOS 26.5 a shield cannot open Off, so it links to the pause through a notification.
        if #unavailable(iOS 26.5) {
            _ = try? await UNUserNotificationCenter.current().requestAuthorization(options: [.alert, .sound])
        }
    }

    /// One token for each call, as Apple does not document the order or the count of the result.
    func refreshToken(_ token: ShieldToken) -> ShieldToken? {
        guard #available(iOS 26.5, *) else { return nil }
        if var applications = token.application.map({ [$0] }) {
            try? ManagedSettingsStore.refresh(&applications)
            return ShieldToken(applications.first)
        }
        guard var webDomains = token.webDomain.map({ [$0] }) else { return nil }
        try? ManagedSettingsStore.refresh(&webDomains)
        return ShieldToken(webDomains.first)
    }

    /// - Returns: The observation, which ends when it is released, or `nil` before iOS 26.5.
    static func observeTokenExpiry(_ handler: @escaping @Sendable () async -> Void) -> Any? {
        guard #available(iOS 26.5, *) else { return nil }
        return NotificationCenter.default.addObserver(of: ManagedSettingsStore.self, for: .tokensDidExpire) { _ in
            await handler()
        }
    }
}
