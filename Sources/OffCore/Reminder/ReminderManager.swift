import Foundation
import Observation
import OffFoundation
import OffStorage

/// Manages the reminder settings and sends due reminders.
@MainActor @Observable
package final class ReminderManager {
    private static let tokenName = "ntfy-token"
    private static let eventKey = SettingKey<UUID>.device("reminderEvent")
    private static let retryDelaySeconds: TimeInterval = 300
    private static let scheduledDayCount = 28

    package private(set) var settings = ReminderSettings()
    package private(set) var hasNtfyToken = false
    /// The error from the latest reminder or test, for each channel on which it failed.
    package private(set) var failures: [ReminderChannel: ReminderError] = [:]
    package private(set) var error: ReminderError?

    private let store: any SettingsStore
    private let secrets: any SecretStore
    private let services: ReminderServices
    @ObservationIgnored private var logs: [ReminderChannel: ReminderLog] = [:]
    @ObservationIgnored private var lastAttemptTimes: [ReminderChannel: Date] = [:]
    @ObservationIgnored private var scheduledReminders: [PlannedReminder]?

    package init(store: any SettingsStore, secrets: any SecretStore, services: ReminderServices) {
        self.store = store
        self.secrets = secrets
        self.services = services
    }

    package var offersNtfy: Bool { services.ntfy != nil }
    package var offersCalendar: Bool { services.calendar != nil }
    /// The ntfy server's host, or `nil` if ntfy is not configured.
    package var ntfyHost: String? { settings.ntfy?.server.serviceName }

    package var observedData: [ChangeSource] { [.setting(.reminders), .setting(.reminderLogs)] }

    package func load() {
        // Scheduling is retried, because the user may have granted the notification permission since the failure.
        if failures[.notification] != nil { scheduledReminders = nil }
        error = .catching(reloadState)
    }

    /// - Parameter ntfyToken: The new token. `nil` keeps the current one unless the server changes, and an empty string
    ///   removes it.
    @discardableResult
    package func change(at now: Moment, ntfyToken: String? = nil, _ edit: (inout ReminderSettings) throws -> Void)
        -> Bool
    {
        error = .catching {
            try reloadState()
            var updatedSettings = settings
            try edit(&updatedSettings)
            updatedSettings.customText =
                updatedSettings.customText.split(whereSeparator: \.isNewline).joined(separator: "\n").trimmed
            try updatedSettings.validate()
            let token = ntfyToken?.trimmed ?? ""
            guard token.utf8.count <= 200, token.utf8.allSatisfy({ (0x21...0x7E).contains($0) }) else {
                throw ReminderError.invalidToken
            }
            if updatedSettings.time != settings.time || settings.channels.isEmpty {
                updatedSettings.scheduledAt = now.instant
            }

            // This write order ensures that a failure cannot pair one server's token with another server's URL.
            let replacesToken = ntfyToken != nil || updatedSettings.ntfy?.server != settings.ntfy?.server
            if replacesToken { try secrets.setSecret(nil, named: Self.tokenName) }
            try store.set(updatedSettings, for: .reminders, at: now.instant)
            if !token.isEmpty, updatedSettings.ntfy != nil { try secrets.setSecret(token, named: Self.tokenName) }
            failures = [:]
            try reloadState()
        }
        return error == nil
    }

    @discardableResult
    package func connectNtfy(address: String, token: String, at now: Moment) -> Bool {
        change(at: now, ntfyToken: token) { settings in
            guard let topic = NtfyTopic(address) else { throw ReminderError.invalidTopic }
            settings.ntfy = topic
        }
    }

    /// Returns an iCalendar file. The event id is unique per installation, so that two users can share a calendar.
    package func makeCalendarFile(at now: Moment) -> Data? {
        var file: Data?
        error = .catching {
            let id = try store.value(for: Self.eventKey) ?? UUID()
            try store.set(id, for: Self.eventKey, at: now.instant)
            file = services.calendar?.makeFile(
                repeating: .checkIn(customText: settings.customText), at: settings.time, from: now, id: id)
        }
        return file
    }

    /// Sends a test on every enabled channel. It does not count as the day's reminder.
    @discardableResult
    package func sendTest() async -> Bool {
        error = settings.channels.isEmpty ? .noChannel : nil
        for channel in settings.channels { await send(.test, by: channel) }
        return error == nil && failures.isEmpty
    }

    /// Sends the due reminders. It is reentrant, and cheap when nothing is due.
    package func sendDue(hasCheckedIn: Bool, newInsightWeek: Day?, at now: Moment) async {
        let schedule = ReminderSchedule(
            settings: settings, hasCheckedIn: hasCheckedIn, newInsightWeek: newInsightWeek, now: now)
        let scheduler = services.notifier as? any SchedulingNotifier
        for channel in settings.channels where channel == .ntfy || scheduler == nil {
            await sendDue(of: schedule, by: channel)
        }
        guard let scheduler else { return }
        let upcoming = settings.showsNotification ? schedule.planReminders(days: Self.scheduledDayCount) : []
        guard upcoming != scheduledReminders else { return }
        scheduledReminders = upcoming
        do {
            try await scheduler.replacePending(with: upcoming)
            failures[.notification] = nil
        } catch {
            failures[.notification] = error
        }
    }

    /// Writes the log before sending, so that a crash loses a reminder instead of duplicating it.
    private func sendDue(of schedule: ReminderSchedule, by channel: ReminderChannel) async {
        let (previousLog, now) = (logs[channel] ?? ReminderLog(), schedule.now.instant)
        guard let due = schedule.findDueReminder(after: previousLog) else { return }
        if let lastAttempt = lastAttemptTimes[channel], abs(now.timeIntervalSince(lastAttempt)) < Self.retryDelaySeconds
        {
            return
        }
        lastAttemptTimes[channel] = now
        guard saveLog(due.log, for: channel, at: now) else { return }
        await send(due.reminder, by: channel)
        if failures[channel]?.isRetryable == true { saveLog(previousLog, for: channel, at: now) }
    }

    private func send(_ reminder: Reminder, by channel: ReminderChannel) async {
        do {
            if channel == .notification {
                try await services.notifier.deliver(reminder)
            } else if let topic = settings.ntfy {
                try await services.ntfy?.publish(reminder, to: topic, token: secrets.secret(named: Self.tokenName))
            }
            failures[channel] = nil
        } catch {
            failures[channel] = ReminderError(error)
        }
    }

    @discardableResult
    private func saveLog(_ log: ReminderLog, for channel: ReminderChannel, at instant: Date) -> Bool {
        let failure = ReminderError.catching {
            try store.set(logs.merging([channel: log]) { $1 }, for: .reminderLogs, at: instant)
            try reloadState()
        }
        if let failure { failures[channel] = failure }
        return failure == nil
    }

    private func reloadState() throws {
        settings = try store.value(for: .reminders) ?? ReminderSettings()
        logs = try store.value(for: .reminderLogs) ?? [:]
        hasNtfyToken = try settings.ntfy != nil && secrets.secret(named: Self.tokenName) != nil
    }
}
