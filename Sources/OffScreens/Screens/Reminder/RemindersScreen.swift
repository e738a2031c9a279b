import OffCore
import OffFoundation
import OffUI

struct RemindersScreen: View {
    @Environment(ClockManager.self) private var clock
    @Environment(ReminderManager.self) private var reminder
    @Environment(\.fileSaver) private var fileSaver
    @State private var error: ReminderError?

    var body: some View {
        Page(
            "Reminders", subtitle: "You get one a day at most. Once you have checked in, Off does not remind you to.",
            width: Theme.Width.wide
        ) {
            if let error { ErrorNotice(error) }
            Columns {
                VStack(spacing: Theme.Space.regular) {
                    ChannelsCard(showsNotification: binding(\.showsNotification))
                    scheduleCard
                }
                VStack(spacing: Theme.Space.regular) {
                    ReminderTextCard(customText: reminder.settings.customText)
                    if reminder.offersCalendar { calendarCard }
                }
            }
        }
        .trackScreenView(.reminders)
    }

    private var scheduleCard: some View {
        Card("When") {
            Field("Remind me at", hint: "This is the local time, wherever you are.") {
                ClockTimePicker("Remind me at", time: binding(\.time))
            }
            ExplainedToggle(
                "Daily check-in", detail: "Only if you have not checked in yet", isOn: binding(\.forCheckIn))
            ExplainedToggle("New insight", detail: "When last week’s insight is ready", isOn: binding(\.forInsight))
        }
    }

    private var calendarCard: some View {
        Card(
            "In your calendar",
            subtitle: "A daily event with an alert. It rings while this computer sleeps, but also after you check in."
        ) {
            Button("Download the calendar file") {
                let file = reminder.makeCalendarFile(at: clock.currentMoment())
                error = reminder.error
                guard let file else { return }
                fileSaver.save(file, named: "off-reminder.ics", mediaType: "text/calendar")
            }
            .buttonStyle(.secondary)
        }
    }

    /// Returns a binding to `keyPath` that saves the settings on every write.
    private func binding<Value>(_ keyPath: any WritableKeyPath<ReminderSettings, Value> & Sendable) -> Binding<Value> {
        Binding(
            get: { reminder.settings[keyPath: keyPath] },
            set: { value in
                reminder.change(at: clock.currentMoment()) { $0[keyPath: keyPath] = value }
                error = reminder.error
            })
    }
}

/// The Settings row for reminders. Hidden if the feature is disabled.
struct RemindersRow: View {
    @Environment(ReminderManager.self) private var reminder: ReminderManager?

    var body: some View {
        if let settings = reminder?.settings {
            let isOn = !settings.channels.isEmpty && (settings.forCheckIn || settings.forInsight)
            NavigationRow("Reminders", detail: isOn ? "At \(settings.time.name)" : "None", icon: .bell) {
                RemindersScreen()
            }
        }
    }
}

struct RemindersScreenPreviews: PreviewProvider {
    static var previews: some View { RemindersScreen().withPreviewManagers().previewDisplayName("None yet") }
}
