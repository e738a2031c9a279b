import OffCore
import OffUI

/// Configures the reminder channels and sends a test reminder.
struct ChannelsCard: View {
    private enum TestState {
        case idle, sending, sent
    }

    @Environment(ReminderManager.self) private var reminder
    @Binding private var showsNotification: Bool
    @State private var testState = TestState.idle

    init(showsNotification: Binding<Bool>) { _showsNotification = showsNotification }

    var body: some View {
        Card("Where", subtitle: reminder.offersNtfy ? "Turn on at least one. They are sent while Off is running." : nil)
        {
            ExplainedToggle("Notification", detail: "On the device that runs Off", isOn: $showsNotification)
            if let failure = reminder.failures[.notification] { ErrorNotice(failure) }
            if reminder.offersNtfy { NtfySettings() }
            if let failure = reminder.failures[.ntfy] { ErrorNotice(failure) }
            if testState == .sent { Notice("Sent. It should arrive in a moment.", kind: .success).announcing("Sent") }
            Button(testState == .sending ? "Sending…" : "Send a test", action: sendTest)
                .buttonStyle(.primary)
                .disabled(reminder.settings.channels.isEmpty)
        }
        .onChange(of: reminder.settings.channels) { testState = .idle }
    }

    private func sendTest() {
        guard testState != .sending else { return }
        testState = .sending
        Task { testState = await reminder.sendTest() ? .sent : .idle }
    }
}
