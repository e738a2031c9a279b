import OffUI

/// Opens the backups during onboarding, when Settings is not yet accessible.
struct RestoreBackupButton: View {
    @State private var isChoosing = false

    var body: some View {
        Button("Restore a backup") { isChoosing = true }
            .buttonStyle(.quiet)
            .frame(maxWidth: .infinity)
            .sheet(isPresented: $isChoosing) {
                Page("Restore a backup", subtitle: "Choose a backup or an export, from this device or another.") {
                    BackupsSection()
                }
                .actionBar { Button("Close") { isChoosing = false }.buttonStyle(.quiet) }
                .asSheet()
            }
    }
}
