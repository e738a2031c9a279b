import Foundation
import OffApp
import OffCore
import OffFoundation
import OffReminders
import OffStorage

extension Command {
    static let reminders = Command(name: "reminders", summary: "Show when and how Off reminds you") { invocation in
        try invocation.report(invocation.managers(for: [.reminders]).reminders())
    }

    static let remindersSet = Command(
        name: "reminders set", summary: "Change the reminders",
        details: "Off sends them while 'off serve' runs. What you leave out stays as it is.",
        options: [.time, .notification, .ntfy, .ntfyToken, .forCheckIn, .forInsight, .customText],
        examples: [
            "reminders set --time 21:00 --notification on", "reminders set --ntfy https://ntfy.sh/my-long-random-topic",
        ]
    ) { invocation in
        let time = try invocation.value(.time, expecting: ClockTime.expectedText) { ClockTime($0) }
        let managers = try invocation.managers(for: [.reminders])
        let reminder = try managers.reminders()
        reminder.change(at: managers.clock.now, ntfyToken: invocation.has(.ntfyToken) ? readLine() ?? "" : nil) {
            settings in
            settings.time = time ?? settings.time
            settings.showsNotification = invocation.isOn(.notification) ?? settings.showsNotification
            settings.forCheckIn = invocation.isOn(.forCheckIn) ?? settings.forCheckIn
            settings.forInsight = invocation.isOn(.forInsight) ?? settings.forInsight
            settings.customText = invocation.text(.customText) ?? settings.customText
            guard let address = invocation.text(.ntfy) else { return }
            settings.ntfy = NtfyTopic(address)
            guard settings.ntfy != nil || address == "off" else { throw ReminderError.invalidTopic }
        }
        try invocation.report(reminder)
    }

    static let remindersTest = Command(name: "reminders test", summary: "Send a test reminder now") { invocation in
        let reminder = try invocation.managers(for: [.reminders]).reminders()
        let channels = reminder.settings.channels
        await reminder.sendTest()
        try (reminder.error ?? channels.compactMap { reminder.failures[$0] }.first).throwIfPresent()
        try invocation.console.report(["sent": channels]) { "Sent by \(channels.map(\.rawValue).listed())." }
    }

    static let remindersCalendar = Command(
        name: "reminders calendar", summary: "Write the check-in reminder as a calendar file", options: [.calendarFile],
        examples: ["reminders calendar --output off.ics"]
    ) { invocation in
        let managers = try invocation.managers(for: [.reminders])
        let reminders = try managers.reminders()
        let data = reminders.makeCalendarFile(at: managers.clock.now) ?? Data()
        try reminders.error.throwIfPresent()
        guard let file = invocation.path(.calendarFile) else { return try invocation.console.write(data) }
        try await invocation.save(data, to: file, as: .calendar)
        try invocation.console.report(["file": file.path]) { "Saved \(file.path). Open it with your calendar." }
    }
}

extension DoctorCheck {
    static let reminders = DoctorCheck(name: "Reminders") { invocation in
        guard let reminder = try invocation.managers(for: [.reminders]).reminder, !reminder.settings.channels.isEmpty
        else {
            return nil
        }
        if reminder.settings.showsNotification { _ = try DesktopNotifier().locate() }
        if let topic = reminder.settings.ntfy {
            try await NtfyClient(client: AppContainer.http).checkHealth(of: topic)
        }
        return "At \(reminder.settings.time), by \(reminder.settings.channels.map(\.rawValue).listed())"
    }
}

extension Option {
    private static let onOrOff = Value.oneOf(["on", "off"])

    fileprivate static let time = Option("time", "HH:MM", help: "When to remind")
    fileprivate static let notification = Option("notification", "STATE", onOrOff, help: "Notify on this computer")
    fileprivate static let ntfy = Option("ntfy", "URL", help: "Publish to this ntfy topic, or 'off'")
    fileprivate static let ntfyToken = Option(
        "ntfy-token-stdin", help: "Read the topic's access token from standard input")
    fileprivate static let forCheckIn = Option("check-in", "STATE", onOrOff, help: "Remind to check in")
    fileprivate static let forInsight = Option("insight", "STATE", onOrOff, help: "Tell of a new insight")
    fileprivate static let customText = Option("wording", "TEXT", help: "Your own words for the check-in reminder")
    fileprivate static let calendarFile = Option("output", "FILE", .file, help: "Write here, not to standard output")
}

extension AppManagers {
    fileprivate func reminders() throws -> ReminderManager {
        guard let reminder else {
            throw Failure(code: "featureOff", message: "Reminders are switched off in config.json, in the data folder.")
        }
        try reminder.error.throwIfPresent()
        return reminder
    }
}

extension Invocation {
    fileprivate func isOn(_ option: Option) -> Bool? { text(option).map { $0 == "on" } }

    @MainActor
    fileprivate func report(_ reminder: ReminderManager) throws {
        try reminder.error.throwIfPresent()
        let settings = reminder.settings
        let report = ReminderReport(
            time: settings.time, checkIn: settings.forCheckIn, insight: settings.forInsight,
            customText: settings.customText,
            notification: settings.showsNotification, ntfy: settings.ntfy)
        try console.report(report) {
            let state = { (isOn: Bool) in isOn ? "on" : "off" }
            return console.formatTable([
                ("Time", "\(settings.time)"), ("Check-in", state(settings.forCheckIn)),
                ("New insight", state(settings.forInsight)),
                ("Wording", Reminder.checkIn(customText: settings.customText).text),
                ("Notification", state(settings.showsNotification)), ("ntfy", settings.ntfy?.description ?? "off"),
            ])
        }
    }
}

private struct ReminderReport: Encodable {
    let time: ClockTime
    let checkIn: Bool
    let insight: Bool
    let customText: String
    let notification: Bool
    @Nullable var ntfy: NtfyTopic?

    private enum CodingKeys: String, CodingKey {
        case time = "time"
        case checkIn = "checkIn"
        case insight = "insight"
        case customText = "wording"
        case notification = "notification"
        case ntfy = "ntfy"
    }
}
