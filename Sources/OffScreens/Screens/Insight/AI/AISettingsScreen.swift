import OffCore
import OffInsight
import OffUI

/// The Settings row for the AI provider. Hidden if the feature is disabled.
struct AISettingsRow: View {
    @Environment(AIManager.self) private var aiManager: AIManager?

    var body: some View {
        if let settings = aiManager?.settings {
            NavigationRow(
                "Who writes your insights", detail: aiManager?.model?.name ?? "Off writes them, with no AI",
                icon: .sparkles
            ) {
                AISettingsScreen(settings: settings)
            }
        }
    }
}

struct AISettingsScreen: View {
    @Environment(AIManager.self) private var aiManager
    @Environment(ClockManager.self) private var clock
    @Environment(\.reload) private var reload
    @State private var draft: AISettings
    @State private var key = ""
    @State private var error: AIError?

    init(settings: AISettings) { _draft = State(initialValue: settings) }

    var body: some View {
        Page(
            "Who writes your insights",
            subtitle: "Off works out the facts of your week. If you like, an AI model turns them into a few paragraphs."
        ) {
            VStack(spacing: Theme.Space.small) {
                option(.off, detail: "Instant, and nothing leaves this device.", icon: .leaf)
                option(.local, detail: "Ollama, llama.cpp or another server that you run.", icon: .drive)
                option(.claude, detail: "Anthropic’s service, with your own API key.", icon: .sparkles)
            }
            if draft.provider != .off {
                providerCard
            } else if let error {
                ErrorNotice(error)
            }
            if draft.provider != .off, isSaved {
                ConnectionCard()
                consent
            }
        }
        .onChange(of: draft) { error = nil }
    }
}

extension AISettingsScreen {
    private var isSaved: Bool { draft == aiManager.settings && key.isEmpty }
    private var keySource: AIManager.KeySource? {
        draft.provider == aiManager.settings.provider ? aiManager.keySource : nil
    }

    private func option(_ provider: AIProvider, detail: String, icon: Icon) -> some View {
        OptionRow(title: provider.name, detail: detail, icon: icon, isSelected: draft.provider == provider) {
            draft = provider == aiManager.settings.provider ? aiManager.settings : AISettings(provider)
            key = ""
            // Selecting `.off` saves immediately, without a tap on Save.
            if provider == .off { saveSettings() }
        }
    }

    private var providerCard: some View {
        Card(draft.provider.name) {
            if draft.provider == .local {
                Field("Address", hint: "Ollama’s is filled in. For llama.cpp, use the address that it prints.") {
                    TextField("Address", text: $draft.address)
                }
            }
            Field(
                "Model",
                hint: draft.provider == .local ? "One of 3 billion parameters or more, such as llama3.2:3b." : nil
            ) {
                TextField("Model", text: $draft.model)
            }
            if let host = isSaved ? aiManager.forwardingHost : draft.forwardingHost {
                Notice("This model runs at \(host), not on your own server.")
            }
            keyField
            if let error { ErrorNotice(error) }
            Button("Save", action: saveSettings).buttonStyle(isSaved ? .secondary : .primary)
        }
        .autocorrectionDisabled()
        .textInputAutocapitalization(.never)
    }

    @ViewBuilder private var keyField: some View {
        if keySource == .environment {
            Notice("Off is using the key in ANTHROPIC_API_KEY.")
        } else {
            let hint =
                keySource == .file
                ? "A key is saved. Type another to replace it."
                : draft.provider == .local
                    ? "Give one only if your server asks for it. Off never shows, exports or syncs it."
                    : "Off never shows, exports or syncs it."
            Field("API key", hint: hint) { SecureField("API key", text: $key) }
            if keySource == .file {
                Button("Remove the key", role: .destructive) { applyChange(aiManager.removeKey) }.buttonStyle(.compact)
            }
        }
    }

    private var consent: some View {
        let host = aiManager.recipient ?? "the service"
        return Card("Your consent") {
            if let consent = aiManager.consent {
                Notice(
                    consent.includesNotes
                        ? "Each week’s facts go to \(host), with your notes."
                        : "Each week’s facts go to \(host), without your notes.",
                    kind: .success)
                NavigationLink("See what is sent") { AIConsentScreen(includesNotes: consent.includesNotes) }
                    .buttonStyle(.secondary)
                Button("Stop sending", role: .destructive) { applyChange(aiManager.withdrawConsent) }.buttonStyle(
                    .secondary)
            } else {
                Text("Nothing about you goes to \(host) until you have seen it and agreed.").secondaryStyle(.body)
                NavigationLink("See what would be sent") { AIConsentScreen(includesNotes: false) }.buttonStyle(.primary)
            }
        }
    }

    private func saveSettings() {
        applyChange { aiManager.save(draft, key: key, at: clock.currentMoment()) }
        guard error == nil else { return }
        (draft, key) = (aiManager.settings, "")
        Task { await aiManager.refreshRecipient(expectedRemoteHost: aiManager.forwardingHost) }
    }

    private func applyChange(_ action: () -> Bool) {
        error = action() ? nil : aiManager.error
        reload()
    }
}

private struct ConnectionCard: View {
    @Environment(AIManager.self) private var aiManager

    var body: some View {
        Card("Connection", subtitle: "The test asks only whether the model is there. It sends nothing about you.") {
            switch aiManager.connectionTest {
            case .idle: EmptyView()
            case .running: ProgressView("Testing")
            case .passed: Notice("The model is ready.", kind: .success).announcing("The model is ready.")
            case .failed(let error): ErrorNotice(error)
            }
            let isRunning = aiManager.connectionTest == .running
            Button(isRunning ? "Cancel the test" : "Test the connection") {
                if isRunning { aiManager.cancelConnectionTest() } else { aiManager.testConnection() }
            }
            .buttonStyle(.secondary)
        }
    }
}

struct AISettingsScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { AISettingsScreen(settings: AISettings()) }.withPreviewManagers().previewDisplayName("Off")
        NavigationStack { AISettingsScreen(settings: AISettings(.local)) }.withPreviewManagers().previewDisplayName(
            "Local")
    }
}
