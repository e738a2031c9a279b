import Foundation
import OffCore
import OffFoundation

public struct LocalNotification: Sendable {
    /// The action buttons of a check-in reminder.
    public static let answers = [
        (id: "yes", title: "I kept to my plan"), (id: "partly", title: "Partly"), (id: "no", title: "Not today"),
    ]

    /// Adding a notification with the same ID replaces this one.
    public let id: String
    public let title: String
    public let text: String
    public let asksForCheckIn: Bool
    /// The delivery time, or `nil` to deliver immediately. It has no time zone, so it follows local time after travel.
    public let due: DateComponents?
}

/// The system notification centre, which the app target implements.
public protocol LocalNotifications: Sendable {
    func add(_ notification: LocalNotification) async throws
    func removePending(except ids: Set<String>) async
}

/// Schedules reminders with the system in advance, because iOS does not run Off when they are due.
struct PhoneNotifier: SchedulingNotifier {
    let notifications: any LocalNotifications

    func deliver(_ reminder: Reminder) async throws(ReminderError) {
        try await add(reminder, id: UUID().uuidString, due: nil)
    }

    /// Replaces each pending reminder by its date ID, so that a suspension during the update loses none.
    func replacePending(with reminders: [PlannedReminder]) async throws(ReminderError) {
        await notifications.removePending(except: Set(reminders.map(\.date.description)))
        for planned in reminders {
            let due = DateComponents(
                calendar: Calendar(identifier: .gregorian), year: planned.date.month.year,
                month: planned.date.month.number, day: planned.date.dayOfMonth, hour: planned.time.hour,
                minute: planned.time.minute)
            try await add(planned.reminder, id: planned.date.description, due: due)
        }
    }

    private func add(_ reminder: Reminder, id: String, due: DateComponents?) async throws(ReminderError) {
        do {
            try await notifications.add(
                LocalNotification(
                    id: id, title: reminder.title, text: reminder.text, asksForCheckIn: reminder.asksForCheckIn,
                    due: due))
        } catch {
            throw .notificationFailed(reason: error.localizedDescription)
        }
    }
}
