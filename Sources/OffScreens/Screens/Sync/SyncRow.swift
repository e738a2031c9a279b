import OffCore
import OffFoundation
import OffUI

/// The Settings row that opens `SyncScreen` and shows the sync status. Hidden if sync is unavailable.
struct SyncRow: View {
    @Environment(ClockManager.self) private var clock
    @Environment(SyncManager.self) private var sync: SyncManager?

    var body: some View {
        if let sync {
            NavigationRow("Sync", detail: statusText(of: sync), icon: .sync) { SyncScreen(sync: sync) }
        }
    }

    private func statusText(of sync: SyncManager) -> String {
        guard let status = sync.status else { return "Between your own devices, encrypted" }
        let lastSyncText =
            status.lastSuccess.map { "Last synced \($0.formatPastTime(relativeTo: clock.now))" } ?? "Not synced yet"
        if sync.error != nil { return "Needs attention · \(lastSyncText)" }
        let conflictCount = status.conflictingCheckIns.count
        return conflictCount == 0
            ? lastSyncText : "\(lastSyncText) · \(conflictCount.counting("check-in")) edited twice"
    }
}

/// Opens sync setup during onboarding, so that an existing user can fetch their plan instead of creating another.
struct JoinSyncButton: View {
    @Environment(SyncManager.self) private var sync: SyncManager?
    @State private var isJoining = false

    var body: some View {
        if let sync {
            Button("I already use Off on another device") { isJoining = true }
                .buttonStyle(.quiet)
                .frame(maxWidth: .infinity)
                .sheet(isPresented: $isJoining) {
                    SyncScreen(sync: sync).actionBar { Button("Close") { isJoining = false }.buttonStyle(.quiet) }
                        .asSheet()
                }
        }
    }
}
