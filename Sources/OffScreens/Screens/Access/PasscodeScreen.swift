import OffCore
import OffDesktop
import OffUI

struct PasscodeScreen: View {
    @Environment(AccessManager.self) private var access
    @State private var currentPasscode = ""
    @State private var passcode = ""
    @State private var repeatedPasscode = ""
    @State private var isWorking = false
    @State private var error: AccessError?

    var body: some View {
        Page("Passcode", subtitle: "Keeps your check-ins from anyone else who picks up your phone or computer.") {
            if access.hasPasscode { statusCard }
            Card(access.hasPasscode ? "Change or remove it" : "Set a passcode") {
                fields
                if let error { ErrorNotice(error) }
                actions.disabled(isWorking)
            }
            Notice(
                "A passcode locks the app but does not encrypt its files. If you forget it, run “off passcode reset” "
                    + "on the computer. Nothing is lost.")
        }
        .trackScreenView(.passcode)
    }

    private var statusCard: some View {
        Card {
            HStack(spacing: Theme.Space.medium) {
                IconBadge(.lock)
                TitleAndDetail(
                    "The passcode is on", detail: "Asked for after 12 hours, or when the browser or Off restarts")
            }
            Button("Lock now") { access.lock() }.buttonStyle(.secondary)
        }
    }

    @ViewBuilder private var fields: some View {
        if access.hasPasscode { Field("Current passcode") { SecureField("Current passcode", text: $currentPasscode) } }
        Field("New passcode", hint: "At least four characters. Off locks as soon as you save it.") {
            SecureField("New passcode", text: $passcode)
        }
        Field("Once more") { SecureField("Once more", text: $repeatedPasscode).onSubmit(savePasscode) }
    }

    private var actions: some View {
        VStack(spacing: Theme.Space.small) {
            Button("Save the passcode", action: savePasscode).buttonStyle(.primary)
            if access.hasPasscode {
                Button("Remove the passcode", role: .destructive) {
                    performChange { await access.removePasscode(current: currentPasscode) }
                }
                .buttonStyle(.quiet)
            }
        }
    }

    private func savePasscode() {
        performChange { await access.setPasscode(passcode, repeated: repeatedPasscode, current: currentPasscode) }
    }

    private func performChange(_ change: @escaping @MainActor () async -> Bool) {
        guard !isWorking else { return }
        isWorking = true
        Task {
            if await change() { (currentPasscode, passcode, repeatedPasscode) = ("", "", "") }
            (error, isWorking) = (access.error, false)
        }
    }
}

struct PasscodeScreenPreviews: PreviewProvider {
    static var previews: some View { PasscodeScreen().withPreviewManagers().previewDisplayName("Not set") }
}
