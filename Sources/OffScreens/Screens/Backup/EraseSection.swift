import OffCore
import OffUI

struct EraseSection: View {
    @Environment(\.reload) private var reload
    @State private var isConfirming = false

    var body: some View {
        Card("Start again", subtitle: "Remove all that Off knows about you from this device.") {
            Button("Erase everything", role: .destructive) { isConfirming = true }.buttonStyle(.secondary)
        }
        .sheet(isPresented: $isConfirming, onDismiss: reload.refresh) { EraseConfirmation().asSheet() }
    }
}

private struct EraseConfirmation: View {
    @Environment(AppState.self) private var appState
    @Environment(BackupManager.self) private var backup
    @Environment(\.dismiss) private var dismiss
    @State private var isAcknowledged = false
    @State private var error: BackupError?

    var body: some View {
        Page("Erase everything?", subtitle: "This cannot be undone. If you may want it back, export your data first.") {
            Card("What goes") { itemList(Erasure.erasedItems, icon: .trash) }
            Card("What stays") { itemList(Erasure.retainedItems, icon: .check) }
        }
        .actionBar(error: error) {
            Toggle("I know the backups go too", isOn: $isAcknowledged)
            HStack(spacing: Theme.Space.small) {
                Button("Cancel") { dismiss() }.buttonStyle(.secondary)
                Button("Erase", role: .destructive, action: eraseData)
                    .buttonStyle(.primary)
                    .disabled(!isAcknowledged || backup.isWorking)
            }
        }
    }

    private func itemList(_ texts: [String], icon: Icon) -> some View {
        ForEach(texts, id: \.self) { text in
            HStack(alignment: .firstTextBaseline, spacing: Theme.Space.small) {
                icon.image.foregroundStyle(.secondaryText)
                Text(text).fullWidth()
            }
            .font(.subheadline)
        }
    }

    private func eraseData() {
        Task {
            guard await backup.eraseEverything() else {
                error = backup.error
                return
            }
            appState.selectedTab = .home
            dismiss()
        }
    }
}
