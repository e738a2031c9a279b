import Foundation
import OffFoundation

/// The time, subjects and channels of reminders. Nothing is sent until a channel is enabled.
package struct ReminderSettings: Equatable, Codable, Sendable {
    package static let maximumTextLength = 200

    package var time = ClockTime(hour: 21)
    package var forCheckIn = true
    package var forInsight = true
    /// The user's text for the check-in reminder, or an empty string for the default.
    package var customText = ""
    package var showsNotification = false
    package var ntfy: NtfyTopic?
    /// When the schedule was last changed. A reminder time before this is skipped, so that a change does not trigger
    /// it.
    var scheduledAt: Date?

    package init() {}

    package var channels: [ReminderChannel] {
        (showsNotification ? [.notification] : []) + (ntfy == nil ? [] : [.ntfy])
    }

    func validate() throws(ReminderError) {
        guard customText.fits(characterLimit: Self.maximumTextLength) else {
            throw .textTooLong
        }
        let isPrintable = customText.unicodeScalars.allSatisfy {
            $0 == "\n" || $0.properties.generalCategory != .control
        }
        guard isPrintable else { throw .invalidText }
    }

    private enum CodingKeys: String, CodingKey {
        case time = "time"
        case forCheckIn = "forCheckIn"
        case forInsight = "forInsight"
        case customText = "wording"
        case showsNotification = "showsNotification"
        case ntfy = "ntfy"
        case scheduledAt = "scheduledAt"
    }
}

extension SettingKey where Value == ReminderSettings {
    /// A device setting, so that synced devices do not send duplicate reminders.
    static let reminders = device("reminders")
}
