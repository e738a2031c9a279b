import Foundation
import OffApp
import OffCore
import OffFoundation

extension Command {
    static let backup = Command(
        name: "backup", summary: "Copy the database now, and check the copy",
        details: "Off also makes one each day by itself. A backup that you make is never rotated away.",
        options: [.backupOutput], examples: ["backup", "backup --output /media/usb"]
    ) { invocation in
        let managers = try invocation.managers(for: [.backups])
        await managers.backup.backUp(to: invocation.path(.backupOutput), at: managers.clock.now)
        guard case .backedUp(let createdBackup) = managers.backup.state else {
            return try managers.backup.error.throwIfPresent()
        }
        try invocation.console.report(BackupEntry(createdBackup)) {
            "Backed up to \(createdBackup.file.path) (\(createdBackup.size))."
        }
    }

    static let backupList = Command(name: "backup list", summary: "List the backups, the latest first") { invocation in
        let backups = try invocation.loadBackupManager().backups
        try invocation.console.report(["backups": backups.map(BackupEntry.init)]) {
            let rows = backups.map { ($0.size, $0.file.path) }
            return rows.isEmpty
                ? "There is no backup yet. 'off backup' makes one." : invocation.console.formatTable(rows)
        }
    }

    static let restore = Command(
        name: "restore", summary: "Replace your data with a backup, after saving what it replaces",
        details: """
            FILE is a backup or an export. This works while Off is serving, and when the database is damaged. To add \
            an export to your data instead, use 'off import'.
            """,
        operands: [Operand("FILE", .file)], examples: ["restore off-2026-03-18T09.00.00Z-daily.sqlite"]
    ) { invocation in
        let backup = try invocation.loadBackupManager()
        let operandURL = URL(filePath: invocation.operands[0]).absoluteURL
        let matchingBackupURL = backup.backups.first { $0.file.lastPathComponent == invocation.operands[0] }?.file
        await backup.restore(
            from: access(operandURL.path, F_OK) == 0 ? operandURL : matchingBackupURL ?? operandURL, at: .bySystemClock)
        guard case .restored(let report) = backup.state else { return try backup.error.throwIfPresent() }
        try invocation.console.report(report) {
            let replaced = report.wasDamaged ? "The damaged database is kept as" : "What it replaced is saved as"
            return "Restored, with \(report.checkIns.counting("check-in")). \(replaced) \(report.replaced)"
        }
    }

    static let erase = Command(
        name: "erase", summary: "Remove every record, backup and secret from this device",
        details: "Without --yes it only says what would go and what would stay.", options: [.eraseConfirmed]
    ) { invocation in
        guard invocation.has(.eraseConfirmed) else {
            let lines = [
                ["This would remove, for good:"], Erasure.erasedItems.map { "  - \($0)" }, ["It would leave:"],
                Erasure.retainedItems.map { "  - \($0)" }, ["Nothing was erased. To go ahead, run 'off erase --yes'."],
            ]
            throw Failure(code: "notConfirmed", message: lines.joined().joined(separator: "\n"))
        }
        let backup = try invocation.loadBackupManager()
        await backup.eraseEverything()
        try backup.error.throwIfPresent()
        try invocation.console.report(["erased": true]) { "Everything is erased." }
    }
}

extension DoctorCheck {
    static let backups = DoctorCheck(name: "Backups") { invocation in
        let backup = try invocation.loadBackupManager()
        guard let newest = backup.backups.first else { return "None yet; Off makes one each day that it is used" }
        await backup.findRecoveryBackup()
        guard backup.recovery == .found(newest) else {
            throw Failure(
                code: "damagedBackup",
                message: "The newest backup, \(newest.file.path), cannot be restored. Make a new one with 'off backup'."
            )
        }
        let time = newest.madeAt.formatPastTime(relativeTo: .bySystemClock)
        return "\(backup.backups.count.counting("backup")); the newest, from \(time), is sound"
    }
}

extension Option {
    fileprivate static let backupOutput = Option(
        "output", "PATH", .file, help: "Write to this file or folder, and not among the other backups")
    fileprivate static let eraseConfirmed = Option("yes", help: "Go ahead; this cannot be undone")
}

private struct BackupEntry: Encodable {
    let file: String
    let madeAt: Date
    let reason: BackupSnapshot.Reason
    let bytes: Int

    init(_ backup: BackupSnapshot) {
        (file, madeAt, reason, bytes) = (backup.file.path, backup.madeAt, backup.reason, backup.byteCount)
    }

    private enum CodingKeys: String, CodingKey {
        case file = "file"
        case madeAt = "madeAt"
        case reason = "reason"
        case bytes = "bytes"
    }
}
