import OffCore
import OffFoundation
import OffUI

/// Offers to restore from a file or to erase, on an iPhone whose database is damaged and has no valid backup.
struct NoBackupRecoveryCard: View {
    @Environment(\.fileChooser) private var fileChooser
    @State private var isConfirming = false
    @State private var error: (any Error)?

    let backup: BackupManager
    let now: @MainActor () -> Moment
    let done: @MainActor () -> Void

    var body: some View {
        Card {
            EmptyState(
                "There is no good backup here",
                message: "Choose a backup or an export that you keep elsewhere. If you sync, you can start afresh "
                    + "and fetch your records from your other devices.",
                icon: .warning)
            if let error { ErrorNotice(error) }
            Button("Choose a file") { Task { await restoreFromFile() } }.buttonStyle(.primary)
            Button("Start afresh", role: .destructive) { isConfirming = true }.buttonStyle(.secondary)
        }
        .disabled(backup.isWorking)
        .alert("Erase everything?", isPresented: $isConfirming) {
            Button("Erase", role: .destructive) { Task { handleResult(await backup.eraseEverything()) } }
            Button("Cancel", role: .cancel) {}
        } message: {
            Text("The damaged data goes for good. This cannot be undone.")
        }
    }

    private func restoreFromFile() async {
        do {
            guard let file = try await fileChooser.chooseFile(extensions: ["sqlite", "json"]) else { return }
            handleResult(await backup.restore(from: file.url, named: file.name, at: now()))
            withExtendedLifetime(file) {}
        } catch {
            self.error = error
        }
    }

    private func handleResult(_ didSucceed: Bool) {
        if didSucceed { done() } else { error = backup.error }
    }
}
