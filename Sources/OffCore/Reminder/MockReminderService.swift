import Foundation
import OffFoundation
import Synchronization

/// Records reminders in memory instead of sending them.
package final class MockReminderService: Notifier, NtfyPublisher, CalendarWriter {
    private let state = Mutex<(delivered: [Reminder], token: String?, failure: ReminderError?)>(([], nil, nil))

    package init() {}

    package var delivered: [Reminder] { state.withLock { $0.delivered } }
    package var lastToken: String? { state.withLock { $0.token } }

    /// The error that every delivery throws while it is set.
    package var failure: ReminderError? {
        get { state.withLock { $0.failure } }
        set { state.withLock { $0.failure = newValue } }
    }

    package func deliver(_ reminder: Reminder) throws(ReminderError) {
        if let failure { throw failure }
        state.withLock { $0.delivered.append(reminder) }
    }

    package func publish(_ reminder: Reminder, to topic: NtfyTopic, token: String?) throws(ReminderError) {
        state.withLock { $0.token = token }
        try deliver(reminder)
    }

    package func makeFile(repeating reminder: Reminder, at time: ClockTime, from now: Moment, id: UUID) -> Data {
        Data("\(time) \(reminder.text)".utf8)
    }
}
