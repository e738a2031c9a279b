import OffApp
import OffCore
import OffFoundation
import OffUI

/// The root view when the database is too damaged to create the other Managers. The host detects a successful restore.
package struct RecoveryRootView: View {
    private let screen: RecoveryScreen

    package init(
        backup: BackupManager, now: @escaping @MainActor () -> Moment, done: @escaping @MainActor () -> Void = {}
    ) {
        screen = RecoveryScreen(backup: backup, now: now, done: done)
    }

    package var body: some View { screen.themed() }
}

/// Reports that the database is damaged, and offers to restore the newest valid backup.
struct RecoveryScreen: View {
    @Environment(\.isPhone) private var isPhone
    @State private var isRestored = false

    let backup: BackupManager
    let now: @MainActor () -> Moment
    let done: @MainActor () -> Void

    var body: some View {
        Page("Your data is damaged", subtitle: "Off cannot read all of its database, and has left it exactly as it is.")
        {
            if isRestored {
                Notice("The backup is restored. Off opens in a moment.", kind: .success)
            } else {
                recoveryOptions
            }
            if backup.hasFoundDamage {
                Button("Go on without restoring", action: backup.deferRecovery).buttonStyle(.quiet).frame(
                    maxWidth: .infinity)
            }
        }
        .task { await backup.findRecoveryBackup() }
    }
}

extension RecoveryScreen {
    @ViewBuilder private var recoveryOptions: some View {
        switch backup.recovery {
        case nil: Card { ProgressView("Checking your backups…") }
        case .found(let validBackup): card(for: validBackup)
        case .nothing where isPhone: NoBackupRecoveryCard(backup: backup, now: now, done: done)
        case .nothing:
            Card {
                EmptyState(
                    "There is no good backup here",
                    message: "If you keep a backup or an export elsewhere, run “off restore FILE” in a terminal. "
                        + "To give up this data and start afresh, run “off erase”.",
                    icon: .warning)
                Button("Look again") { Task { await backup.findRecoveryBackup() } }.buttonStyle(.secondary)
            }
        }
    }

    private func restoreBackup(_ validBackup: BackupSnapshot) {
        Task {
            isRestored = await backup.restore(from: validBackup.file, at: now())
            if isRestored { done() }
        }
    }

    private func card(for validBackup: BackupSnapshot) -> some View {
        Card("There is a good backup", subtitle: "Off has read all of it, and found no fault.") {
            HStack(spacing: Theme.Space.medium) {
                IconBadge(.history, size: 52)
                TitleAndDetail(
                    validBackup.madeAt.formatPastTime(relativeTo: now()).sentenceCased,
                    detail: "\(validBackup.reason.name) · \(validBackup.size)")
            }
            Text(
                "What you saved after that will be missing, unless sync has sent it on. The damaged file is kept, in case it can be repaired."
            )
            .secondaryStyle()
            if let error = backup.error { ErrorNotice(error) }
            Button("Restore this backup") { restoreBackup(validBackup) }
                .buttonStyle(.primary)
                .disabled(backup.isWorking)
        }
    }
}

struct RecoveryScreenPreviews: PreviewProvider {
    static var previews: some View {
        screen(hasBackup: true).previewDisplayName("With a good backup")
        screen(hasBackup: false).previewDisplayName("With none")
        screen(hasBackup: false).environment(\.isPhone, true).previewDisplayName("With none, on an iPhone")
    }

    private static func screen(hasBackup: Bool) -> some View {
        let now = DayCalendar(zone: .gmt).moment(at: PreviewContainer.instant)
        let store = MockBackupStore(MockDatabase(Scenario.fourMonthsIn.records(at: now)))
        if hasBackup { _ = try? store.backUp(.daily, to: nil, at: now.instant - 20_000) }
        return RecoveryRootView(backup: BackupManager(store: store), now: { now })
    }
}
