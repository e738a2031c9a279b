import Foundation
import OffApp
import OffCore
import OffFoundation

extension Command {
    static let sync = Command(
        name: "sync", summary: "Exchange changes with your other devices, once",
        details: "While Off is serving, it does this by itself. 'off sync setup' turns sync on."
    ) { invocation in
        let (sync, now) = try invocation.sync()
        await sync.sync(at: now.instant)
        try invocation.report(sync, at: now)
    }

    static let syncStatus = Command(
        name: "sync status", summary: "Show how sync stands, and any check-in that two devices edited"
    ) { invocation in
        let (sync, now) = try invocation.sync()
        try invocation.report(sync, at: now)
    }

    static let syncStop = Command(
        name: "sync stop", summary: "Turn sync off on this device, and forget its passphrase",
        details: "Your records stay here, on your other devices and in the sync files."
    ) { invocation in
        let (sync, now) = try invocation.sync()
        await sync.disconnect()
        try invocation.report(sync, at: now)
    }
}

extension DoctorCheck {
    static let sync = DoctorCheck(name: "Sync") { invocation in
        let managers = try invocation.managers(for: [.sync])
        guard let sync = managers.sync else { return nil }
        if sync.isOn { await sync.check() }
        try sync.error.throwIfPresent()
        return sync.status.map { status in
            let last = status.lastSuccess?.formatPastTime(relativeTo: managers.clock.now) ?? "never"
            return "The passphrase opens the files at \(status.location); last synced \(last)"
        }
    }
}

extension Invocation {
    @MainActor
    func sync() throws -> (manager: SyncManager, now: Moment) {
        let managers = try managers(for: [.sync])
        guard let sync = managers.sync else {
            throw Failure(code: "featureOff", message: "Sync is switched off in config.json.")
        }
        return (sync, managers.clock.now)
    }

    @MainActor
    func report(_ sync: SyncManager, at now: Moment) throws {
        try sync.error.throwIfPresent()
        try console.report(SyncStatusReport(sync.status, report: sync.report)) {
            guard let status = sync.status else { return "Sync is off. 'off sync setup' turns it on." }
            let removal =
                status.backupBeforeRemoval.map { [("Backup before a removal", $0.formatPastTime(relativeTo: now))] }
                ?? []
            let table = console.formatTable(
                [
                    (status.kind.name, status.location), ("This device", status.deviceName),
                    ("Other devices", status.otherDevices.isEmpty ? "none yet" : status.otherDevices.listed()),
                    ("Last synced", status.lastSuccess?.formatPastTime(relativeTo: now) ?? "never"),
                ] + removal)
            let conflicts = status.conflictingCheckIns.map { conflict in
                let answers = [conflict.checkIn.draft.answerSummary, conflict.checkIn.note].filter { !$0.isEmpty }
                return
                    "\nOn \(conflict.checkIn.day), an edit from \(conflict.device.singleLine) gave way to a later one:\n"
                    + answers.map { "  \($0.singleLine)" }.joined(separator: "\n")
            }
            return ([sync.report?.summaryText, table].compactMap(\.self) + conflicts).joined(separator: "\n")
        }
    }
}

private struct SyncStatusReport: Encodable {
    let on: Bool
    @Nullable var kind: SyncSetup.Kind?
    @Nullable var location: String?
    @Nullable var device: String?
    @Nullable var lastSuccess: Date?
    let otherDevices: [String]
    let conflicts: [ConflictingCheckIn]
    /// The number of records sent, or `nil` if this command did not run a sync.
    let sent: Int?
    let received: Int?
    let kept: [SyncReport.RetainedSetting]?
    let backup: String?
    @Nullable var backupBeforeRemoval: Date?

    init(_ status: SyncSnapshot?, report: SyncReport?) {
        on = status != nil
        otherDevices = status?.otherDevices ?? []
        conflicts = status?.conflictingCheckIns ?? []
        sent = report?.sent
        received = report?.received
        kept = report?.kept
        backup = report?.backup
        backupBeforeRemoval = status?.backupBeforeRemoval
        kind = status?.kind
        location = status?.location
        device = status?.deviceName
        lastSuccess = status?.lastSuccess
    }

    private enum CodingKeys: String, CodingKey {
        case on = "on"
        case kind = "kind"
        case location = "place"
        case device = "device"
        case lastSuccess = "lastSuccess"
        case otherDevices = "otherDevices"
        case conflicts = "conflicts"
        case sent = "sent"
        case received = "received"
        case kept = "kept"
        case backup = "backup"
        case backupBeforeRemoval = "backupBeforeRemoval"
    }
}
