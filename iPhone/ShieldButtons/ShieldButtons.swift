import ManagedSettings
import OffShield
import UserNotifications

final class ShieldButtons: ShieldActionDelegate {
    override func handle(
        action: ShieldAction, for application: ApplicationToken,
        completionHandler: @escaping (ShieldActionResponse) -> Void
    ) {
        completionHandler(handleAction(to: action, on: ShieldToken(application)))
    }

    override func handle(
        action: ShieldAction, for webDomain: WebDomainToken, completionHandler: @escaping (ShieldActionResponse) -> Void
    ) {
        completionHandler(handleAction(to: action, on: ShieldToken(webDomain)))
    }

    override func handle(
        action: ShieldAction, for category: ActivityCategoryToken,
        completionHandler: @escaping (ShieldActionResponse) -> Void
    ) {
        completionHandler(handleAction(to: action, on: nil))
    }

    private func handleAction(to action: ShieldAction, on token: ShieldToken?) -> ShieldActionResponse {
        switch SystemScreenTime.engine?.press(action == .primaryButtonPressed ? .walkAway : .pause, on: token) {
        case .close, nil: return .close
        case .lifted: return .none
        case .openOff:
            if #available(iOS 26.5, *) { return .openParentalControlsApp }
            let content = UNMutableNotificationContent()
            (content.title, content.body) = ShieldContent.invitation
            UNUserNotificationCenter.current().add(
                UNNotificationRequest(identifier: "pause", content: content, trigger: nil), withCompletionHandler: nil)
            return .close
        }
    }
}
