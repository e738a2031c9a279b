import OffCore
import OffFoundation
import OffUI

struct BackupsSection: View {
    private static let collapsedRowCount = 3

    @Environment(BackupManager.self) private var backup
    @Environment(ClockManager.self) private var clock
    @Environment(SyncManager.self) private var sync: SyncManager?
    @Environment(\.fileChooser) private var fileChooser
    @Environment(\.reload) private var reload
    @State private var showsAll = false
    @State private var source: Source?
    @State private var isConfirming = false
    @State private var outcome = BackupManager.State.idle
    @State private var chooserError: (any Error)?

    var body: some View {
        Card("Backups", subtitle: "Off makes one on each day that it runs, checks it, and keeps up to six months.") {
            if let error = backup.dailyError { ErrorNotice(error) }
            backupList
            outcomeNotices
            Columns(minimum: 200, spacing: Theme.Space.small) {
                Button("Back up now") { runJob { await backup.backUp(at: clock.currentMoment()) } }
                Button("Restore from a file", action: chooseFile)
            }
            .buttonStyle(.secondary)
        }
        .disabled(backup.isWorking)
        .alert("Restore this backup?", isPresented: $isConfirming, presenting: source) { source in
            Button("Restore", role: .destructive) { restoreBackup(source) }
            Button("Cancel", role: .cancel) { self.source = nil }
        } message: { source in
            Text(confirmationMessage(of: source))
        }
    }
}

extension BackupsSection {
    private struct Source {
        let name: String
        let url: URL
        /// Retains the temporary copy of the selected file until it has been read.
        var selected: SelectedFile?
    }

    @ViewBuilder private var backupList: some View {
        if backup.backups.isEmpty {
            EmptyState("No backups yet", message: "They will be listed here. You can make one now.", icon: .history)
        }
        ForEach(showsAll ? backup.backups : Array(backup.backups.prefix(Self.collapsedRowCount)), content: row)
        if !showsAll && backup.backups.count > Self.collapsedRowCount {
            Button("Show all \(backup.backups.count)") { showsAll = true }.buttonStyle(.quiet)
        }
    }

    @ViewBuilder private var outcomeNotices: some View {
        if let chooserError { ErrorNotice(chooserError) }
        switch outcome {
        case .failed(_, let error): ErrorNotice(error)
        case .backedUp: successNotice("The backup is made and checked.")
        case .restored(let report): successNotice("Restored, with \(report.checkIns.counting("check-in")).")
        case .idle, .running, .erased: EmptyView()
        }
    }

    private func successNotice(_ text: String) -> some View { Notice(text, kind: .success).announcing(text) }

    private func row(for item: BackupSnapshot) -> some View {
        let time = item.madeAt.formatPastTime(relativeTo: clock.now)
        return HStack(spacing: Theme.Space.medium) {
            IconBadge(.history)
            TitleAndDetail(time.sentenceCased, detail: "\(item.reason.name) · \(item.size)")
            Button("Restore") { requestConfirmation(Source(name: "the backup from \(time)", url: item.file)) }
                .buttonStyle(.compact)
                .fixedSize()
                .accessibilityHint(time)
        }
    }

    private func confirmationMessage(of source: Source) -> String {
        let syncWarning = sync?.isOn == true ? " Sync will then bring back the changes that were sent since." : ""
        return
            "Your data is replaced by \(source.name). Off first saves what you have now, so you can go back.\(syncWarning)"
    }

    private func requestConfirmation(_ selected: Source) {
        source = selected
        isConfirming = true
    }

    private func chooseFile() {
        Task {
            do {
                guard let file = try await fileChooser.chooseFile(extensions: ["sqlite", "json"]) else { return }
                requestConfirmation(Source(name: file.name.quoted, url: file.url, selected: file))
            } catch {
                chooserError = error
            }
        }
    }

    private func restoreBackup(_ selected: Source) {
        source = nil
        runJob {
            await backup.restore(from: selected.url, named: selected.selected?.name, at: clock.currentMoment())
            withExtendedLifetime(selected) {}
        }
    }

    private func runJob(_ job: @escaping @MainActor () async -> Void) {
        (outcome, chooserError) = (.idle, nil)
        Task {
            await job()
            outcome = backup.state
            reload()
        }
    }
}

struct BackupsSectionPreviews: PreviewProvider {
    static var previews: some View {
        Page("Your data") {
            BackupsSection()
            EraseSection()
        }
        .withPreviewManagers()
        .previewDisplayName("No backups yet")
    }
}
