import OffCore
import OffFoundation
import OffRules
import OffUI

/// The first two sync setup steps. `SyncScreen` displays the third, which adds another device.
struct SyncSetupForm: View {
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(\.reload) private var reload
    @State private var setup: SyncSetup
    @State private var repeatedPassphrase = ""
    /// The number of devices at the sync location, or `nil` before the location is checked.
    @State private var deviceCount: Int?
    @State private var error: SyncError?
    @State private var isConnecting = false

    private let sync: SyncManager
    private let close: @MainActor () -> Void

    init(sync: SyncManager, close: @escaping @MainActor () -> Void) {
        let status = sync.status
        // For WebDAV, the status stores only the host, so the address cannot be prefilled.
        let initialLocation = status?.kind == .directory ? status?.location : nil
        _setup = State(
            initialValue: SyncSetup(
                kind: status?.kind ?? .directory, location: initialLocation ?? "", deviceName: status?.deviceName ?? "")
        )
        self.sync = sync
        self.close = close
    }

    var body: some View {
        VStack(spacing: Theme.Space.regular) {
            SyncSteps(currentStep: deviceCount == nil ? 1 : 2) {
                if let deviceCount {
                    passphraseFields(isFirst: deviceCount == 0)
                } else {
                    SyncLocationStep(sync: sync, setup: $setup) { deviceCount = $0 }
                }
            }
            if sync.isOn { Button("Cancel", action: close).buttonStyle(.quiet) }
        }
        .autocorrectionDisabled()
        .textInputAutocapitalization(.never)
    }

    /// Only the first device confirms the passphrase. On other devices, a typo fails to decrypt the existing files.
    @ViewBuilder private func passphraseFields(isFirst: Bool) -> some View {
        if isFirst {
            Notice("No device has synced here yet. If one should have, go back and check the place.")
            Field("Passphrase", hint: "It encrypts all that leaves this device. Nobody can reset it, so write it down.")
            {
                SecureField("Passphrase", text: $setup.passphrase)
            }
            Field("Once more") { SecureField("Once more", text: $repeatedPassphrase) }
        } else {
            Notice("Off has synced here before. Type the passphrase that you chose then.", kind: .success)
            Field("Passphrase") { SecureField("Passphrase", text: $setup.passphrase) }
            if planManager.hasPlan, !sync.isOn { planChoice }
        }
        Field("Name of this device", hint: "You can leave this empty. It is the one thing that is not encrypted.") {
            TextField("Name of this device", text: $setup.deviceName)
        }
        if let error { ErrorNotice(error) }
        Button(isConnecting ? "Connecting…" : sync.isOn ? "Save and sync" : "Turn on sync", action: connectSync)
            .buttonStyle(.primary)
            .disabled(isConnecting)
        Button("Choose another place") { (deviceCount, error) = (nil, nil) }
            .buttonStyle(.quiet)
            .frame(maxWidth: .infinity)
            .disabled(isConnecting)
    }

    private var planChoice: some View {
        Field(
            "Which plan goes on, if they differ?",
            hint:
                "It becomes the plan of all your devices. Past days keep their rules, and a looser plan starts tomorrow."
        ) {
            Picker("Which plan goes on, if they differ?", selection: $setup.plan) {
                Text("The plan of my other devices").tag(PlanChoice.remote)
                Text("The plan of this device").tag(PlanChoice.local)
            }
        }
    }

    private func connectSync() {
        isConnecting = true
        setup.repeatedPassphrase = deviceCount == 0 ? repeatedPassphrase : nil
        Task {
            let didConnect = await sync.connect(setup, at: clock.currentMoment().instant)
            error = sync.error
            isConnecting = false
            reload()
            if didConnect { close() }
        }
    }
}
