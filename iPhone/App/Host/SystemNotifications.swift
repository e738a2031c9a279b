import OffPhone
import UserNotifications

private let checkInCategory = "check-in"

struct SystemNotifications: LocalNotifications {
    private struct NotAuthorizedError: LocalizedError {
        var errorDescription: String? { "they are turned off in Settings, under Notifications, Off" }
    }

    /// Schedules `notification`. The first call, when the user enables reminders, prompts for permission.
    func add(_ notification: LocalNotification) async throws {
        let center = UNUserNotificationCenter.current()
        guard try await center.requestAuthorization(options: [.alert, .sound]) else { throw NotAuthorizedError() }
        let content = UNMutableNotificationContent()
        content.title = notification.title
        content.body = notification.text
        content.sound = .default
        if notification.asksForCheckIn { content.categoryIdentifier = checkInCategory }
        let trigger = notification.due.map { UNCalendarNotificationTrigger(dateMatching: $0, repeats: false) }
        try await center.add(UNNotificationRequest(identifier: notification.id, content: content, trigger: trigger))
    }

    func removePending(except ids: Set<String>) async {
        let center = UNUserNotificationCenter.current()
        let pending = await center.pendingNotificationRequests().map(\.identifier)
        center.removePendingNotificationRequests(withIdentifiers: pending.filter { !ids.contains($0) })
    }
}

final class NotificationResponder: NSObject, UNUserNotificationCenterDelegate {
    private let app: PhoneApp

    init(app: PhoneApp) {
        self.app = app
        super.init()
        let actions = LocalNotification.answers.map {
            UNNotificationAction(identifier: $0.id, title: $0.title, options: .authenticationRequired)
        }
        let center = UNUserNotificationCenter.current()
        center.setNotificationCategories([
            UNNotificationCategory(identifier: checkInCategory, actions: actions, intentIdentifiers: [])
        ])
        center.delegate = self
    }

    /// Displays notifications, such as the test reminder, while Off is in the foreground.
    func userNotificationCenter(_ center: UNUserNotificationCenter, willPresent notification: UNNotification) async
        -> UNNotificationPresentationOptions
    {
        [.banner, .sound]
    }

    /// Uses the completion handler form, because the `async` form completes off the main thread and crashes the app.
    func userNotificationCenter(
        _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse,
        withCompletionHandler completionHandler: @escaping @Sendable () -> Void
    ) {
        let (action, delivered) = (response.actionIdentifier, response.notification.date)
        let isCheckIn = response.notification.request.content.categoryIdentifier == checkInCategory
        Task { @MainActor [app] in
            if isCheckIn { BackgroundWork.run { await app.handleReminderResponse(action, delivered: delivered) } }
            completionHandler()
        }
    }
}
