import Foundation
import OffApp
import OffCore
import OffFoundation
import OffRules
import OffStorage
import Testing

@testable import OffSync

struct SyncMergeTests {
    let fixture = SyncFixture()

    @MainActor @Test func moodChangesPropagateToAllDevices() async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop"))
        for (device, mood, values) in [(laptop, Mood.good, [4.0]), (desktop, .bad, [2]), (laptop, nil, [])] {
            let managers = device.managers()
            managers.checkIn.save(
                [.mood(mood)], on: SyncFixture.today, isEdit: true, plans: PlanTimeline(), at: managers.clock.now)
            for element in [device, laptop, desktop] { try await element.sync() }
            for element in [laptop, desktop] { #expect(try element.records().moods.map(\.value) == values) }
        }
    }

    @Test func recordsSyncExactlyAndAreNotEchoed() async throws {
        let laptop = try fixture.device("laptop")
        try laptop.fill(with: .fourMonthsIn)
        try laptop.write("a, \"b\"\n眠い café 🌙 \u{0} '); DROP TABLE plan; -- \\u0041")
        try SQLiteMoodStore(laptop.database).save([
            MoodSnapshot(day: SyncFixture.today, value: 10.0 / 3, source: "daylio")
        ])
        try SQLiteMoodStore(laptop.database).save([MoodSnapshot(day: SyncFixture.today - 1, value: 3, source: "daylio")]
        )
        try await laptop.connect(to: fixture.location)
        let desktop = try await fixture.joined("desktop")

        #expect(try desktop.records() == laptop.records())
        #expect(try desktop.records().checkIns.count > 80)
        #expect(try await desktop.sync() == SyncReport())
        #expect(try await laptop.sync() == SyncReport())
        #expect(try laptop.service.status()?.otherDevices == ["desktop"])
    }

    @Test func laterEditWinsAndConflictIsVisibleOnAllDevices() async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop", skew: 600))
        try desktop.write("later")
        try laptop.write("earlier")
        for device in [desktop, laptop, desktop] { try await device.sync() }

        for device in [laptop, desktop, try await fixture.joined("newcomer")] {
            #expect(try device.note() == "later")
            #expect(try device.conflictingNotes() == ["earlier"])
        }
        let checkIn = try #require(laptop.records().checkIns.first)
        try laptop.database.save(checkIn.removing(#require(checkIn.otherEdits.first), at: laptop.clock.now))
        for device in [laptop, desktop] {
            try await device.sync()
            #expect(try device.conflictingNotes() == [])
        }
    }

    @Test func causallyLaterEditWinsDespiteClockSkew() async throws {
        let (ahead, behind) = try await (fixture.joined("ahead"), fixture.joined("behind", skew: -31_536_000))
        try ahead.write("first")
        for device in [ahead, behind] { try await device.sync() }
        try behind.write("corrected")
        for device in [behind, ahead] { try await device.sync() }

        #expect(try ahead.note() == "corrected")
        #expect(try ahead.conflictingNotes() == [])
    }

    @Test func removalPropagatesButPreservesConcurrentEdit() async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop"))
        let breaks = [1, 9].map {
            BreakSnapshot(from: SyncFixture.today + $0, through: SyncFixture.today + 9, updatedAt: SyncFixture.start)
        }
        try breaks.forEach(laptop.database.save)
        for device in [laptop, desktop] { try await device.sync() }
        let shortened = BreakSnapshot(
            id: breaks[0].id, from: breaks[0].from, through: breaks[0].from, updatedAt: SyncFixture.start + 600)
        try desktop.database.save(shortened)
        for element in breaks { try laptop.database.remove(element) }
        for device in [laptop, desktop, laptop] { try await device.sync() }
        for device in [laptop, desktop] { #expect(try device.records().breaks == [shortened]) }
    }

    @Test func editsToDifferentFieldsAreMerged() async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop", skew: 600))
        try laptop.edit { ($0.ratings[.energy], $0.note) = (AttributeRating(rawValue: 4), "a walk") }
        try desktop.edit { $0.ratings[.focus] = AttributeRating(rawValue: 8) }
        for device in [laptop, desktop, laptop] { try await device.sync() }
        for device in [laptop, desktop] {
            let checkIn = try #require(device.records().checkIns.first)
            #expect(
                (checkIn.ratings.numbers, checkIn.note, checkIn.otherEdits) == ([.energy: 4, .focus: 8], "a walk", []))
        }
    }

    @Test func saveDuringUploadIsSentInNextRun() async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop"))
        try laptop.write("being sent")
        let ledger = try SyncLedger(laptop.database)
        let batch = try #require(try ledger.takeUnsent(for: "laptop", withUsage: true))
        try laptop.write("saved meanwhile")
        try ledger.markSent(batch, in: nil)
        for device in [laptop, desktop] { try await device.sync() }
        #expect(try desktop.note() == "saved meanwhile")
    }

    @Test func syncFilesAreEncryptedAndOmitSecretsAndDeviceSettings() async throws {
        let laptop = try await fixture.joined("laptop")
        let settings = SQLiteSettingsStore(laptop.database)
        try settings.set("yes", for: .device("consent"), at: laptop.clock.now)
        try settings.set("dark", for: .portable("appearance"), at: laptop.clock.now)
        try FileSecretStore(directory: laptop.directory).setSecret("sk-private", named: "key")
        try laptop.write("a private note")
        let sealed = try await Data(contentsOf: fixture.captureNewFile { try await laptop.sync() })
        let opened = try SyncDevice.cipher.open(sealed, named: "file")

        #expect(!String(decoding: sealed, as: UTF8.self).contains("private"))
        let text = String(decoding: opened, as: UTF8.self)
        #expect(["a private note", "appearance"].allSatisfy { text.contains($0) })
        #expect(!["consent", "sk-private", "sync.id", "otter"].contains { text.contains($0) })
    }

    @Test func restoredDatabaseReappliesItsOwnSyncFiles() async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop"))
        let backups = FileBackupStore(directory: laptop.directory)
        try laptop.write("before", on: SyncFixture.today - 2)
        let backup = try backups.backUp(.manual, to: nil, at: laptop.clock.now)
        try laptop.write("after", on: SyncFixture.today - 1)
        try await laptop.sync()
        let files = try fixture.files()

        _ = try backups.restore(from: backup.file, named: "backup", at: laptop.clock.now)
        try laptop.write("since the restore")
        for device in [laptop, desktop] { try await device.sync() }

        #expect(try fixture.files().isStrictSuperset(of: files))
        for device in [laptop, desktop] {
            #expect(try device.records().checkIns.map(\.note) == ["before", "after", "since the restore"])
        }
    }

    @Test func copiedDataDirectorySyncsWithOriginal() async throws {
        let original = try await fixture.joined("original")
        let copied = try DataDirectory(fixture.root.appending(path: "copy"))
        try original.database.copy(to: copied.databaseFile)
        try FileManager.default.copyItem(
            at: original.directory.url.appending(path: "secrets"), to: copied.url.appending(path: "secrets"))
        let copy = try fixture.device("copy")
        try original.write("one", on: SyncFixture.today - 1)
        try copy.write("two")
        for device in [original, copy, original] { try await device.sync() }

        for device in [original, copy] { #expect(try device.records().checkIns.map(\.note) == ["one", "two"]) }
    }

    @Test func eraseInterruptsRunAndPreservesOtherDevices() async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop"))
        try laptop.write("kept")
        try await laptop.sync()
        let ledger = try SyncLedger(laptop.database)
        try FileBackupStore(directory: laptop.directory).eraseEverything()

        #expect(throws: SyncError.syncInterrupted) { try ledger.finish(at: laptop.clock.now) }
        #expect(await captureSyncErrorCode { try await laptop.sync() } == "syncNotSetUp")
        try await desktop.sync()
        #expect(try desktop.note() == "kept")
        try await laptop.connect(to: fixture.location)
        #expect(try laptop.note() == "kept")
    }

    @Test func saveIsPendingImmediatelyButUsageIsBatchedForFiveMinutes() async throws {
        let laptop = try await fixture.joined("laptop")
        try await laptop.sync()
        let now = laptop.clock.now
        try SQLiteUsageStore(laptop.database).add([
            UsageInterval(day: SyncFixture.today, app: .app(.x), start: now - 60, end: now, source: "extension")
        ])
        #expect(await !laptop.service.hasPendingChanges())
        try laptop.write("news")
        #expect(await laptop.service.hasPendingChanges())
        #expect(try await laptop.service.sync(.routine).sent == 1)
        laptop.clock.now = now + 299
        #expect(try await laptop.service.sync(.routine).sent == 0)
        laptop.clock.now = now + 300
        #expect(try await laptop.service.sync(.routine).sent == 1)
    }

    @Test func urgentUsageIsSentByNextSuccessfulRun() async throws {
        let laptop = try await fixture.joined("laptop")
        try await laptop.sync()
        let (now, unmountedLocation) = (laptop.clock.now, fixture.root.appending(path: "away"))
        try SQLiteUsageStore(laptop.database).add([
            UsageInterval(day: SyncFixture.today, app: .app(.x), start: now - 60, end: now, source: "extension")
        ])
        try FileManager.default.moveItem(at: fixture.location, to: unmountedLocation)
        #expect(await captureSyncErrorCode { _ = try await laptop.service.sync(.urgent) } == "placeMissing")
        try FileManager.default.moveItem(at: unmountedLocation, to: fixture.location)
        #expect(try await laptop.service.sync(.routine).sent == 1)
    }

    @Test func idleRunUpdatesLastSuccessWithoutDatabaseWrite() async throws {
        let (laptop, desktop) = (try await fixture.joined("laptop"), try await fixture.joined("desktop"))
        try await laptop.sync()
        let version = try laptop.database.dataVersion()
        for seconds in [45.0, 600] {
            laptop.clock.now += seconds
            #expect(try await laptop.service.sync(.routine) == SyncReport())
            #expect(try laptop.service.status()?.lastSuccess == laptop.clock.now)
        }
        #expect(try laptop.database.dataVersion() == version)

        try desktop.write("news")
        try await desktop.sync()
        laptop.clock.now += 45
        #expect(try await laptop.service.sync(.routine).received == 1)
        #expect(try laptop.database.dataVersion() != version)
        #expect(try laptop.service.status()?.lastSuccess == laptop.clock.now)
    }
}
