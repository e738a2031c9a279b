import OffCore
import OffFoundation
import OffUI

struct SyncScreen: View {
    @Environment(ClockManager.self) private var clock
    @Environment(\.reload) private var reload
    @State private var isChanging = false
    @State private var isConfirmingStop = false

    let sync: SyncManager

    var body: some View {
        Page("Sync", subtitle: "The same plan and history on all your devices, with no account.") {
            if let status = sync.status, !isChanging {
                statusCard(status)
                if status.otherDevices.isEmpty { addDeviceStep }
                if !status.conflictingCheckIns.isEmpty { SyncConflictsCard(conflicts: status.conflictingCheckIns) }
                setupCard(status)
            } else {
                SyncSetupForm(sync: sync) { isChanging = false }
            }
        }
        .alert("Turn off sync on this device?", isPresented: $isConfirmingStop) {
            Button("Turn off", role: .destructive) { Task { await sync.disconnect() } }
            Button("Cancel", role: .cancel) {}
        } message: {
            Text("Your records stay here, on your other devices and in the sync files. The passphrase is forgotten.")
        }
        .trackScreenView(.sync)
    }
}

extension SyncScreen {
    private func statusCard(_ status: SyncSnapshot) -> some View {
        let title = sync.isRunning ? "Syncing…" : sync.error == nil ? "Sync is on" : "The last sync failed"
        let lastSyncText = status.lastSuccess.map { "Last synced \($0.formatPastTime(relativeTo: clock.now))" }
        return Card {
            HStack(spacing: Theme.Space.medium) {
                IconBadge(sync.error == nil ? .sync : .warning, size: 52)
                TitleAndDetail(title, detail: lastSyncText ?? "Not synced yet")
            }
            if let error = sync.error { ErrorNotice(error) }
            if let report = sync.report { Notice(report.summaryText, kind: .success) }
            if let backup = status.backupBeforeRemoval, clock.now.instant < backup + 14 * 86_400,
                sync.report?.backup == nil
            {
                Notice(
                    "Another device removed many records. Off made a backup first, \(backup.formatPastTime(relativeTo: clock.now))."
                )
            }
            Button("Sync now") {
                Task {
                    await sync.sync(at: clock.currentMoment().instant)
                    reload()
                }
            }
            .buttonStyle(.primary)
            .disabled(sync.isRunning)
        }
    }

    private var addDeviceStep: some View {
        SyncSteps(currentStep: 3) {
            Text("On that device, open Sync in Off. A new Off offers it on its first screen.")
            Text("Choose the same place, and type the same passphrase. This step closes when Off hears from it.")
        }
    }

    private func setupCard(_ status: SyncSnapshot) -> some View {
        Card("Your setup") {
            infoRow(status.kind.name, status.location, icon: status.kind.icon)
            infoRow("This device", status.deviceName, icon: .home)
            if !status.otherDevices.isEmpty { infoRow("Other devices", status.otherDevices.listed(), icon: .people) }
            Columns(minimum: 240, spacing: Theme.Space.small) {
                Button("Change the setup") { isChanging = true }.buttonStyle(.secondary)
                Button("Turn off sync", role: .destructive) { isConfirmingStop = true }.buttonStyle(.secondary)
            }
        }
    }

    private func infoRow(_ title: String, _ detail: String, icon: Icon) -> some View {
        HStack(spacing: Theme.Space.medium) {
            IconBadge(icon)
            TitleAndDetail(title, detail: detail)
        }
    }
}

extension SyncSetup.Kind {
    var icon: Icon { self == .directory ? .drive : .globe }
}

struct SyncScreenPreviews: PreviewProvider {
    static var previews: some View {
        SyncScreen(sync: makeManager(nil)).withPreviewManagers().previewDisplayName("Not set up")
        SyncScreen(sync: makeManager(nil)).environment(\.directoryChooser, PreviewHost()).withPreviewManagers()
            .previewDisplayName("On an iPhone")
        SyncScreen(sync: makeManager(activeStatus)).withPreviewManagers().previewDisplayName("With a rival check-in")
    }

    private static var activeStatus: SyncSnapshot {
        let edit = CheckInSnapshot(
            CheckInDraft(adherence: .partly, note: "Ten minutes on the train."), day: PreviewContainer.today - 2,
            updatedAt: PreviewContainer.instant - 160_000)
        var status = SyncSnapshot(kind: .webdav, location: "cloud.example.org", deviceName: "Laptop")
        status.lastSuccess = PreviewContainer.instant - 120
        status.otherDevices = ["Desktop"]
        status.conflictingCheckIns = [ConflictingCheckIn(id: "1", device: "Desktop", checkIn: edit)]
        return status
    }

    private static func makeManager(_ status: SyncSnapshot?) -> SyncManager {
        let manager = SyncManager(service: MockSyncService(status: status))
        manager.load()
        return manager
    }
}
