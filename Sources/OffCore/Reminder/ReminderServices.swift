import Foundation
import OffFoundation

/// Shows a notification on the machine that runs Off.
package protocol Notifier: Sendable {
    func deliver(_ reminder: Reminder) async throws(ReminderError)
}

/// A notifier for a system that suspends the app, such as iOS. Reminders are scheduled with it in advance.
package protocol SchedulingNotifier: Notifier {
    /// Replaces all previously scheduled reminders with `reminders`.
    func replacePending(with reminders: [PlannedReminder]) async throws(ReminderError)
}

package protocol NtfyPublisher: Sendable {
    func publish(_ reminder: Reminder, to topic: NtfyTopic, token: String?) async throws(ReminderError)
}

package protocol CalendarWriter: Sendable {
    /// Returns an iCalendar file that repeats `reminder` daily at `time`, starting on the day of `now`.
    ///
    /// Calendar apps treat a later file with the same `id` as an update of the event.
    func makeFile(repeating reminder: Reminder, at time: ClockTime, from now: Moment, id: UUID) -> Data
}

/// The reminder delivery services that a host provides.
package struct ReminderServices: Sendable {
    let notifier: any Notifier
    let ntfy: (any NtfyPublisher)?
    let calendar: (any CalendarWriter)?

    package init(notifier: any Notifier, ntfy: (any NtfyPublisher)? = nil, calendar: (any CalendarWriter)? = nil) {
        self.notifier = notifier
        self.ntfy = ntfy
        self.calendar = calendar
    }

    package static var mock: ReminderServices {
        ReminderServices(notifier: MockReminderService(), ntfy: MockReminderService(), calendar: MockReminderService())
    }
}
