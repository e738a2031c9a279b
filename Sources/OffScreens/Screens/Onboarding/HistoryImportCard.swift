import OffCore
import OffFoundation
import OffTransfer
import OffUI

/// Offers to import a new user's browser history. No file is opened until the user requests it.
struct HistoryImportCard: View {
    @Environment(ClockManager.self) private var clock
    @Environment(OnboardingManager.self) private var onboarding
    @Environment(TransferManager.self) private var transfer

    var body: some View {
        Card(transfer.browserProfiles.isEmpty ? "Bring your history" : "See where your time goes") {
            ImportFlow(adopt: onboarding.adopt) {
                if transfer.browserProfiles.isEmpty {
                    Text("Have an Off backup, a browser’s history or a TikTok, YouTube or Instagram export?")
                        .secondaryStyle()
                    ChooseFileButton("Import a file").buttonStyle(.secondary)
                } else {
                    Text(explanation).secondaryStyle()
                    Button("Look at my history") {
                        Task { await transfer.read(profiles: transfer.browserProfiles, at: clock.currentMoment()) }
                    }
                    .buttonStyle(.secondary)
                    ChooseFileButton("Import a file or backup instead").buttonStyle(.quiet).frame(maxWidth: .infinity)
                }
            }
        }
        .onAppear { transfer.findBrowserProfiles() }
    }

    private var explanation: String {
        """
        If you like, Off reads the history of \(transfer.browserProfiles.map(\.name).listed()) on this computer and \
        suggests a plan. It keeps only the time in each social app, never an address or a title.
        """
    }
}
