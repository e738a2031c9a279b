import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffStorage

@MainActor
struct BackupManagerTests {
    let temporary: TemporaryDataDirectory
    let now = moment("2026-03-18 09:00")

    init() throws { temporary = try TemporaryDataDirectory() }

    private func storage(isMock: Bool, _ scenario: Scenario = .threeDaysIn) throws -> Storage {
        let storage = isMock ? .mock(MockDatabase()) : try Storage(directory: temporary.directory)
        try storage.add(scenario.records(at: now))
        return storage
    }

    @Test(arguments: [true, false])
    func backUpIfDueCreatesOneBackupPerDay(isMock: Bool) async throws {
        let manager = BackupManager(store: try storage(isMock: isMock).makeBackupStore())
        for time in ["2026-03-18 09:00", "2026-03-19 03:59", "2026-03-19 04:00"] {
            await manager.backUpIfDue(at: moment(time))
        }
        #expect(manager.backups.map(\.madeAt) == [instant("2026-03-19T04:00:00Z"), instant("2026-03-18T09:00:00Z")])
    }

    @Test(arguments: [true, false])
    func backUpIfDueSkipsEmptyDatabase(isMock: Bool) async throws {
        let manager = BackupManager(store: try storage(isMock: isMock, .newcomer).makeBackupStore())
        await manager.backUpIfDue(at: now)
        #expect(manager.backups.isEmpty && manager.dailyError == nil)
    }

    @Test(arguments: [true, false])
    func restoreIsReversibleAndPreservesDeviceSettings(isMock: Bool) async throws {
        let storage = try storage(isMock: isMock)
        let manager = BackupManager(store: storage.makeBackupStore())
        try storage.settings.set(true, for: .device("consent"), at: now.instant)
        await manager.backUp(at: now)
        try storage.settings.set(false, for: .device("consent"), at: now.instant)
        let pastDay = day("2020-01-01")
        try storage.checkIns.update(on: pastDay) { _ in
            CheckInSnapshot(CheckInDraft(note: "since"), day: pastDay, updatedAt: now.instant)
        }

        #expect(await manager.restore(from: try #require(manager.backups.first).file, at: now))
        #expect(try storage.checkIns.checkIn(on: pastDay) == nil)
        #expect(try storage.settings.value(for: .device("consent")) == false)

        let saved = try #require(manager.backups.first { $0.reason == .beforeRestore })
        #expect(await manager.restore(from: saved.file, at: now))
        #expect(try storage.checkIns.checkIn(on: pastDay)?.note == "since")
    }

    @Test(arguments: [true, false])
    func eraseRemovesAllRecordsAndBackups(isMock: Bool) async throws {
        let storage = try storage(isMock: isMock)
        let manager = BackupManager(store: storage.makeBackupStore())
        await manager.backUp(at: now)
        #expect(await manager.eraseEverything())
        #expect(try storage.records == Records())
        #expect(manager.backups.isEmpty)
    }

    @Test func rotationRetainsNewBackupAfterClockRollback() async throws {
        let manager = BackupManager(store: try storage(isMock: true).makeBackupStore())
        for month in 1...9 { await manager.backUpIfDue(at: moment("2026-0\(month)-01 09:00")) }
        await manager.backUpIfDue(at: moment("2001-01-01 09:00"))
        #expect(manager.backups.first?.madeAt == instant("2001-01-01T09:00:00Z"))
        #expect(manager.backups.count == 8)
    }

    @Test(arguments: [true, false])
    func futureDatedBackupIsNotOfferedAndEvictsNoOther(isMock: Bool) async throws {
        let manager = BackupManager(store: try storage(isMock: isMock).makeBackupStore())
        await manager.backUpIfDue(at: moment("2027-03-10 09:00"))
        for date in 10...18 { await manager.backUpIfDue(at: moment("2026-03-\(date) 09:00")) }
        await manager.findRecoveryBackup()

        #expect(manager.recovery == manager.backups.first.map { .found($0) })
        #expect(
            manager.backups.map { $0.madeAt.rfc3339().prefix(10) } == [
                "2026-03-18", "2026-03-17", "2026-03-16", "2026-03-15", "2026-03-14", "2026-03-13", "2026-03-12",
                "2027-03-10",
            ])
        await manager.backUpIfDue(at: moment("2027-03-10 08:00"))
        #expect(manager.backups.first?.madeAt == instant("2027-03-10T08:00:00Z"))
    }

    @Test func rotationSeparatesPreRemovalAndPreRestoreBackups() {
        let backups = (0..<7).map { age in
            BackupSnapshot(
                file: URL(filePath: "/\(age)"), madeAt: now.instant - Double(age) * 86_400,
                reason: age == 6 ? .beforeRestore : .beforeRemoval, byteCount: 1)
        }
        #expect(BackupRotation(calendar: now.calendar).findExpiredBackups(among: backups).map(\.file.path) == ["/5"])
    }

    @Test func repeatedRestoresRetainFirstPreRestoreBackup() async throws {
        let storage = try storage(isMock: true)
        let manager = BackupManager(store: storage.makeBackupStore())
        await manager.backUp(at: moment("2026-03-17 09:00"))
        let restoredFile = try #require(manager.backups.first).file
        let pastDay = day("2020-01-01")
        try storage.checkIns.update(on: pastDay) { _ in
            CheckInSnapshot(CheckInDraft(note: "latest"), day: pastDay, updatedAt: now.instant)
        }
        for minute in 0...8 { await manager.restore(from: restoredFile, at: moment("2026-03-18 09:0\(minute)")) }

        await manager.restore(from: try #require(manager.backups.last { $0.reason == .beforeRestore }).file, at: now)
        #expect(try storage.checkIns.checkIn(on: pastDay)?.note == "latest")

        for date in 19...23 { await manager.restore(from: restoredFile, at: moment("2026-03-\(date) 09:00")) }
        #expect(manager.backups.filter { $0.reason == .beforeRestore }.count == 5)
    }

    @Test func rotationRetainsDailyWeeklyAndMonthlyBackups() {
        var retained = [
            BackupSnapshot(file: URL(filePath: "/m"), madeAt: now.instant - 4e7, reason: .manual, byteCount: 1)
        ]
        for age in (0..<365).reversed() {
            let madeAt = now.instant - Double(age) * 86_400
            retained.append(
                BackupSnapshot(file: URL(filePath: "/\(age)"), madeAt: madeAt, reason: .daily, byteCount: 1))
            let expired = BackupRotation(calendar: now.calendar).findExpiredBackups(among: retained)
            retained.removeAll(where: expired.contains)
        }
        #expect(
            retained.map { $0.madeAt.rfc3339().prefix(10) } == [
                "2024-12-10", "2025-10-31", "2025-11-30", "2025-12-31", "2026-01-31", "2026-02-28", "2026-03-01",
                "2026-03-08", "2026-03-12", "2026-03-13", "2026-03-14", "2026-03-15", "2026-03-16", "2026-03-17",
                "2026-03-18",
            ])
    }

    @Test func restoreOfMutatedBackupSucceedsOrChangesNothing() async throws {
        let storage = try storage(isMock: false)
        let manager = BackupManager(store: storage.makeBackupStore())
        await manager.backUp(at: now)
        let originalData = try Data(contentsOf: #require(manager.backups.first).file)
        let file = temporary.directory.url.appending(path: "mutant")
        var random = SeededRandom(seed: 9)
        var rejectionCount = 0
        for round in 0..<30 {
            var mutant =
                round % 5 == 0 ? originalData.prefix(random.number(in: 1...originalData.count - 4096)) : originalData
            for _ in 0..<20 { mutant[random.number(in: 0...mutant.count - 1)] = UInt8(random.number(in: 0...255)) }
            try mutant.write(to: file)
            let before = try storage.records
            let isRestored = await manager.restore(from: file, at: now)
            let after = try storage.records
            #expect(isRestored || after == before)
            rejectionCount += isRestored ? 0 : 1
        }
        #expect(rejectionCount >= 6)
    }

    @Test func restoreMigratesVersionOneBackup() async throws {
        let file = temporary.directory.url.appending(path: "old.sqlite")
        try Database.open(file, migrations: [.dailyLoop])
            .execute("INSERT INTO check_in (day, note, updated_at) VALUES (1, 'long ago', 2)")
        let storage = try storage(isMock: false, .newcomer)

        #expect(await BackupManager(store: storage.makeBackupStore()).restore(from: file, at: now))
        #expect(try storage.checkIns.loadCheckIns().map(\.note) == ["long ago"])
        #expect(try Database(path: file.path).formatVersion() == 1)
    }
}
