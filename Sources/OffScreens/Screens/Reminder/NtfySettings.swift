import OffCore
import OffUI

/// The ntfy toggle. Enabling it displays the topic address first, and nothing is saved until the user confirms.
struct NtfySettings: View {
    @Environment(ClockManager.self) private var clock
    @Environment(ReminderManager.self) private var reminder
    @State private var isSettingUp = false
    @State private var address = ""
    @State private var token = ""
    @State private var error: ReminderError?

    var body: some View {
        ExplainedToggle(
            "Phone, through ntfy", detail: "A free app for iPhone and Android",
            isOn: Binding(get: { isSettingUp || reminder.settings.ntfy != nil }, set: { setEnabled($0) }))
        if let topic = reminder.settings.ntfy {
            Text(
                reminder.hasNtfyToken
                    ? "In the ntfy app, subscribe to this topic. Off has its token."
                    : "In the ntfy app, subscribe to this topic."
            )
            .secondaryStyle()
            CopyableText(topic.description)
        } else if isSettingUp {
            form
        }
        if let error { ErrorNotice(error) }
    }

    @ViewBuilder private var form: some View {
        Field("Topic address", hint: "That server sees each reminder, and so does anyone who knows the topic.") {
            TextField("Topic address", text: $address).autocorrectionDisabled().textInputAutocapitalization(.never)
                .privacySensitive()
        }
        Field("Access token", hint: "Only for a protected topic.") { SecureField("Access token", text: $token) }
        Button("Use this topic", action: connectTopic).buttonStyle(.secondary)
    }

    private func setEnabled(_ isOn: Bool) {
        // The address is kept, so that enabling ntfy again suggests the topic that the phone subscribes to.
        address = reminder.settings.ntfy?.description ?? (address.isEmpty ? NtfyTopic.suggestion() : address)
        (isSettingUp, token, error) = (isOn, "", nil)
        if !isOn, !reminder.change(at: clock.currentMoment(), { $0.ntfy = nil }) { error = reminder.error }
    }

    private func connectTopic() {
        if reminder.connectNtfy(address: address, token: token, at: clock.currentMoment()) {
            (isSettingUp, token) = (false, "")
        }
        error = reminder.error
    }
}
