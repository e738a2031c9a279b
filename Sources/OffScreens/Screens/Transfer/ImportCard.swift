import OffCore
import OffTransfer
import OffUI

struct ImportCard: View {
    @Environment(ClockManager.self) private var clock
    @Environment(TransferManager.self) private var transfer
    @Environment(\.isPhone) private var isPhone

    var body: some View {
        Card("Import", subtitle: "You see what a file would add before anything is saved.") {
            ImportFlow {
                sources
                ChooseFileButton("Choose a file").buttonStyle(.primary)
                if !transfer.browserProfiles.isEmpty { browsers }
            }
        }
        .onAppear { transfer.findBrowserProfiles() }
    }
}

extension ImportCard {
    private var sources: some View {
        VStack(spacing: Theme.Space.medium) {
            sourceRow("An Off backup", "From this device or another", .drive)
            if !isPhone {
                sourceRow(
                    "Browser history or ActivityWatch", "Time per app is kept, never an address or a title", .globe)
                sourceRow("TikTok, YouTube or Instagram", "Their data export, just as it arrived", .phone)
                sourceRow("Daylio or Loop Habit Tracker", "Your moods, or the streak of one habit", .heart)
            }
        }
    }

    private func sourceRow(_ title: String, _ detail: String, _ icon: Icon) -> some View {
        HStack(spacing: Theme.Space.medium) {
            IconBadge(icon)
            TitleAndDetail(title, detail: detail)
        }
    }

    @ViewBuilder private var browsers: some View {
        Divider()
        Eyebrow("Browsers on this computer").foregroundStyle(.secondaryText).heading(.h3)
        ForEach(transfer.browserProfiles) { profile in
            HStack(spacing: Theme.Space.medium) {
                TitleAndDetail(profile.name, detail: nil)
                Button("Read") { Task { await transfer.read(profile, at: clock.currentMoment()) } }
                    .buttonStyle(.compact)
                    .fixedSize()
                    .accessibilityLabel("Read \(profile.name)")
            }
        }
    }
}
