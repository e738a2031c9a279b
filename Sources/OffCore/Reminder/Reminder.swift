/// The content of a notification. It may appear on a lock screen, so it contains no plan or check-in data.
package struct Reminder: Equatable, Sendable {
    package let title: String
    package let text: String
    package var asksForCheckIn = false

    package static let test = Reminder(title: "Off", text: "This is a test. Your reminders will arrive like this.")
    package static let insight = Reminder(title: "Your week is ready", text: "A new weekly insight is waiting in Off.")
    package static let standardText = "How was today? It takes a few seconds."

    /// - Parameter customText: The user's text, or an empty string for `standardText`.
    package static func checkIn(customText: String, mentionsInsight: Bool = false) -> Reminder {
        let text = customText.isEmpty ? standardText : customText
        return Reminder(
            title: "Time to check in", text: mentionsInsight ? "\(text)\n\(insight.text)" : text, asksForCheckIn: true)
    }
}

/// A delivery channel for reminders.
package enum ReminderChannel: String, CaseIterable, Codable, CodingKeyRepresentable, Sendable {
    /// A notification on the machine that runs Off.
    case notification = "notification"
    case ntfy = "ntfy"
}
