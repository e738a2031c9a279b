import Foundation
import OffFoundation
import OffStorage
import Synchronization

package final class MockBackupStore: BackupStore {
    private let database: MockDatabase
    private let copies = Mutex<[BackupSnapshot: Records]>([:])
    private let lastEraseTime = Mutex<Date?>(nil)

    package init(_ database: MockDatabase) { self.database = database }

    package func listBackups() -> [BackupSnapshot] { copies.withLock { $0.keys.latestFirst } }
    package func isEmpty() -> Bool { database.records.isEmpty }

    package func backUp(_ reason: BackupSnapshot.Reason, to file: URL?, at instant: Date) throws -> BackupSnapshot {
        let records = try database.write { $0 }
        let name = BackupName(madeAt: instant, reason: reason, after: listBackups().first)
        let backup = BackupSnapshot(
            file: file ?? URL(filePath: "/memory/\(UUID())"), madeAt: name.madeAt, reason: reason,
            byteCount: try ExportFile.data(for: records, today: Day(number: 0)).count,
            clockRollbackCount: name.clockRollbackCount)
        if file == nil { copies.withLock { $0[backup] = records } }
        return backup
    }

    package func verify(_ backup: BackupSnapshot) throws { _ = try records(in: backup.file) }
    package func remove(_ backup: BackupSnapshot) { copies.withLock { $0[backup] = nil } }

    package func restore(from file: URL, named name: String, at instant: Date) throws -> RestoreReport {
        let restored = try records(in: file)
        let saved = try backUp(.beforeRestore, to: nil, at: instant)
        try database.write { records in
            let own = records.settings.filter { !$0.isPortable }
            try records.preservingHistory(cause: .restore(isSynced: false), at: instant) {
                $0 = restored
                $0.settings = restored.settings.filter(\.isPortable) + own
            }
        }
        return RestoreReport(checkIns: restored.checkIns.count, replaced: saved.file.path, wasDamaged: false)
    }

    package func eraseEverything() throws {
        try database.write { $0 = Records() }
        copies.withLock { $0.removeAll() }
        lastEraseTime.withLock { $0 = SystemClock().now }
    }

    package func getLastEraseTime() -> Date? { lastEraseTime.withLock { $0 } }

    private func records(in file: URL) throws -> Records {
        guard let records = copies.withLock({ $0.first { $0.key.file == file }?.value }) else {
            throw BackupError.unreadableFile(path: file.lastPathComponent, reason: "sample data has no such backup")
        }
        return records
    }
}
