import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage

@Suite struct DatabaseTests {
    private let temporary: TemporaryDataDirectory
    private var file: URL { temporary.directory.databaseFile }

    init() throws { temporary = try TemporaryDataDirectory() }

    private func expectOpenFailsWithoutModifying(_ code: String) throws {
        let before = try Data(contentsOf: file)
        #expect(#expect(throws: StorageError.self) { try temporary.directory.openDatabase() }?.code == code)
        #expect(try Data(contentsOf: file) == before)
    }

    @Test func openRejectsNewerFormatWithoutModifying() throws {
        try temporary.directory.openDatabase().execute(script: "PRAGMA user_version = 999")
        try expectOpenFailsWithoutModifying("databaseTooNew")
    }

    @Test func openRejectsCorruptFileWithoutModifying() throws {
        try Data(repeating: 0x5A, count: 8192).write(to: file)
        try expectOpenFailsWithoutModifying("databaseDamaged")
    }

    @Test func openRejectsForeignDatabaseWithoutModifying() throws {
        try Database(path: file.path).execute(script: "CREATE TABLE theirs (a)")
        try expectOpenFailsWithoutModifying("databaseDamaged")
    }

    @Test func migrationIsAtomicAndCreatesBackup() throws {
        let first = Migration("CREATE TABLE note (text TEXT); INSERT INTO note VALUES ('kept')")
        _ = try Database.open(file, migrations: [first])
        #expect(throws: StorageError.self) {
            try Database.open(file, migrations: [first, Migration("DELETE FROM note; NONSENSE")])
        }
        for path in [file.path, file.path + ".format-1"] {
            let database = try Database(path: path, isReadOnly: true)
            #expect(try database.value("SELECT text FROM note") == "kept")
            #expect(try database.formatVersion() == 1)
        }
    }

    @Test func dataVersionChangesOnWriteByOtherConnection() throws {
        let (database, otherConnection) = (
            try temporary.directory.openDatabase(), try temporary.directory.openDatabase()
        )
        let before = try database.dataVersion()
        try database.save(plan(.lunch))
        #expect(try database.dataVersion() == before)
        try otherConnection.save(plan(.sleep))
        #expect(try database.dataVersion() != before)
    }

    @Test(arguments: [false, true])
    func saveFailsWhenDatabaseFileIsRemoved(isReplaced: Bool) throws {
        let store = try temporary.directory.openDatabase()
        try FileManager.default.removeItem(at: file)
        if isReplaced { try Data().write(to: file) }
        let moved = StorageError.databaseMoved(path: file.path)
        #expect(throws: moved) { try store.save(plan(.lunch)) }
        #expect(throws: moved) { try store.save(BreakSnapshot(from: day("2026-04-01"), through: day("2026-04-02"))) }
    }

    @Test func fullDatabaseThrowsDiskFullAndRollsBack() throws {
        let database = try temporary.directory.openDatabase()
        try database.execute(script: "PRAGMA max_page_count = 1")
        let sample = Scenario.fourMonthsIn.records(at: moment("2026-03-18 15:00"))
        #expect(throws: StorageError.diskFull(path: file.path)) {
            try database.add(sample)
        }
        #expect(try database.allRecords() == Records())
    }

    @Test func dataAndSecretsHaveOwnerOnlyPermissions() throws {
        _ = try temporary.directory.openDatabase()
        let secrets = FileSecretStore(directory: temporary.directory)
        try secrets.setSecret(" two words ", named: "key")
        #expect(try secrets.secret(named: "key") == " two words ")
        let modes = try ["", "/off.sqlite", "/secrets/key"].map {
            try FileManager.default.attributesOfItem(atPath: temporary.directory.url.path + $0)[.posixPermissions]
                as? Int
        }
        #expect(modes == [0o700, 0o600, 0o600])
    }
}
