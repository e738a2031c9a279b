import Foundation
import OffCore
import OffFoundation
import OffSodium
import OffStorage
import Testing

@testable import OffSync

struct SyncErrorTests {
    let fixture = SyncFixture()

    @Test func wrongPassphraseLeavesNoSetupOrFiles() async throws {
        _ = try await fixture.joined("laptop")
        let files = try fixture.files()
        let desktop = try fixture.device("desktop")
        try desktop.write("mine")
        let version = try desktop.database.dataVersion()

        #expect(
            await captureSyncErrorCode { try await desktop.connect(to: fixture.location, passphrase: "not the same") }
                == "wrongPassphrase")
        #expect(try desktop.service.status() == nil)
        #expect(try desktop.database.dataVersion() == version)
        #expect(try fixture.files() == files)
    }

    @Test func passphraseIsUnicodeNormalized() async throws {
        let (laptop, desktop) = try (fixture.device("laptop"), fixture.device("desktop"))
        try laptop.write("hello")
        try await laptop.connect(to: fixture.location, passphrase: "caf\u{E9} au lait")
        try await desktop.connect(to: fixture.location, passphrase: "cafe\u{301} au lait")
        #expect(try desktop.note() == "hello")
    }

    @Test func truncatedOrCorruptFileIsRejectedUntilRepaired() async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop"))
        try laptop.write("sound", on: SyncFixture.today - 1)
        try await laptop.sync()
        try laptop.write("on its way")
        let file = try await fixture.captureNewFile { try await laptop.sync() }
        let originalData = try Data(contentsOf: file)
        let version = try desktop.database.dataVersion()

        var random = SeededRandom(seed: 5)
        var mutants = [originalData + [0], Data(count: SyncCipher.byteLimit + 1)]
        for position in stride(from: 1, to: originalData.count, by: 7) {
            var flipped = originalData
            flipped[position] ^= UInt8(random.number(in: 1...255))
            mutants += [flipped, originalData.prefix(position)]
        }
        for mutant in mutants {
            try mutant.write(to: file)
            let code = mutant.isEmpty ? "notDownloaded" : "damagedSyncFile"
            #expect(await captureSyncErrorCode { try await desktop.sync() } == code)
        }
        var forged = originalData.dropLast(16)
        forged[70] ^= 1
        try (forged + SodiumSyncCryptography().digest(of: forged, bytes: 16)).write(to: file)
        #expect(await captureSyncErrorCode { try await desktop.sync() } == "wrongPassphrase")
        #expect(try desktop.database.dataVersion() == version)

        try originalData.write(to: file)
        #expect(try await desktop.sync().received == 2)
    }

    @Test func recordsOfLostFileAreResent() async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop"))
        try laptop.write("precious")
        try await FileManager.default.removeItem(at: fixture.captureNewFile { try await laptop.sync() })
        #expect(try await laptop.sync().sent == 1)
        try await desktop.sync()
        #expect(try desktop.note() == "precious")
    }

    @Test(arguments: [SyncMode.routine, .thorough], [0, 100])
    func writerResendsTheRecordsOfADamagedFile(mode: SyncMode, remainingByteCount: Int) async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop"))
        try laptop.write("precious")
        let file = try await fixture.captureNewFile { try await laptop.sync() }
        try Data(contentsOf: file).prefix(remainingByteCount).write(to: file)
        #expect(await captureSyncErrorCode { try await desktop.sync() } != nil)

        #expect(try await laptop.service.sync(mode).sent == 1)
        try await desktop.sync()
        #expect(try desktop.note() == "precious")
        #expect(try await laptop.sync().sent == 0)
    }

    @Test func writerKeepsAnEmptyFileThatItsRestoredDatabaseHasNotRead() async throws {
        let laptop = try await fixture.joined("laptop")
        let export = try laptop.export()
        try laptop.write("only in the file")
        let file = try await fixture.captureNewFile { try await laptop.sync() }
        try laptop.restore(export)
        try Data().write(to: file)
        for _ in 1...2 { #expect(await captureSyncErrorCode { try await laptop.sync() } == "notDownloaded") }
        #expect(FileManager.default.fileExists(atPath: file.path))
    }

    @Test func missingDirectoryIsNotRecreated() async throws {
        let laptop = try await fixture.joined("laptop")
        try FileManager.default.removeItem(at: fixture.location)
        #expect(await captureSyncErrorCode { try await laptop.sync() } == "placeMissing")
        #expect(!FileManager.default.fileExists(atPath: fixture.location.path))
    }

    @Test func unrelatedFilesAreIgnored() async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop"))
        try laptop.write("hello")
        let file = try await fixture.captureNewFile { try await laptop.sync() }
        for name in [".DS_Store", file.lastPathComponent + ".upload", "a (conflicted copy).offsync"] {
            try Data("noise".utf8).write(to: file.deletingLastPathComponent().appending(path: name))
            try Data("noise".utf8).write(to: fixture.location.appending(path: "off-sync/\(name)"))
        }
        #expect(try await desktop.sync().received == 1)
    }

    @Test func syncIgnoresIncomingDeviceSettings() async throws {
        let laptop = try await fixture.joined("laptop")
        let fields = ["key", "value", "updated_at"]
        let rows = ["device.consent", "appearance"].map { [Cell.text($0), .text("true"), .integer(1)] }
        try fixture.writeSyncFile(SyncPart(kind: "setting", origin: .own, removed: false, fields: fields, rows: rows))
        #expect(try await laptop.sync().received == 1)
        #expect(try SQLiteSettingsStore(laptop.database).setting(named: "device.consent") == nil)
    }

    @Test func unknownKindsAndFieldsArePreservedAndForwarded() async throws {
        let laptop = try await fixture.joined("laptop")
        let (day, timestamp) = (Cell(SyncFixture.today), Cell(SyncFixture.start))
        try fixture.writeSyncFile(
            SyncPart(kind: "dream", origin: .own, removed: false, fields: ["of"], rows: [[.text("flying")]]),
            SyncPart(
                kind: "check_in", origin: .own, removed: false,
                fields: ["updated_at", "sleep", "note", "day", "adherence"],
                rows: [
                    [timestamp, .text("soundly"), .text("new"), day, .null],
                    [timestamp, .null, .text(""), .integer(1), .text("mostly")],
                ]))
        #expect(try await laptop.sync().received == 1)
        try laptop.write("edited by an older Off")

        let secondLocation = fixture.root.appending(path: "elsewhere")
        try await laptop.connect(to: secondLocation)
        let sent = try fixture.files(in: secondLocation).map {
            String(
                decoding: try SyncDevice.cipher.open(Data(contentsOf: secondLocation.appending(path: $0)), named: $0),
                as: UTF8.self)
        }
        for text in ["flying", "soundly", "mostly", "edited by an older Off"] { #expect(sent.joined().contains(text)) }
    }

    @Test func newerFormatThrowsNewerSyncFile() {
        let path = SyncPath(device: "a", volume: "0001")
        #expect(throws: SyncError.newerSyncFile(file: path.description)) {
            try ReceivedBatch(json: Data(#"{"format": 4, "parcels": []}"#.utf8), at: path)
        }
    }

    @Test func undownloadedFileDoesNotBlockOtherFiles() async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop"))
        try laptop.write("in the cloud", on: SyncFixture.today - 1)
        let file = try await fixture.captureNewFile { try await laptop.sync() }
        try laptop.write("here")
        try await laptop.sync()
        try Data().write(to: file)
        #expect(await captureSyncErrorCode { try await desktop.sync() } == "notDownloaded")
        #expect(try desktop.records().checkIns.map(\.note) == ["here"])
    }

    @Test func syncFilesStayBelowDefaultUploadLimit() async throws {
        let laptop = try fixture.device("laptop")
        var records = Records()
        records.checkIns = (0..<400).map {
            CheckInSnapshot(
                CheckInDraft(note: String(repeating: "ж\n", count: 1000)), day: SyncFixture.today - $0,
                updatedAt: SyncFixture.start)
        }
        try laptop.database.add(records)
        try await laptop.connect(to: fixture.location)
        for file in try fixture.files() {
            #expect(try Data(contentsOf: fixture.location.appending(path: file)).count < 500_000)
        }
        #expect(try await fixture.joined("desktop").records() == laptop.records())
    }

    @Test func fullVolumeRollsOverAndIsListedOnlyByThoroughRun() async throws {
        let volume = fixture.location.appending(path: "off-sync/laptop-0123abcd/0001")
        try FileManager.default.createDirectory(at: volume, withIntermediateDirectories: true)
        let known = Set((0..<500).map { _ in SyncPath(device: "laptop-0123abcd", volume: "0001").description })
        let remote = DirectoryRemote(directory: fixture.location)

        var routine = try await RemoteListing(of: remote, known: known, mode: .routine)
        #expect(routine.missingPaths.isEmpty)
        #expect(routine.nextPath(for: "laptop-0123abcd").path.volume == "0002")
        #expect(try await RemoteListing(of: remote, known: known, mode: .thorough).missingPaths == known)
    }
}
