import Foundation
import OffApp
import OffCore
import OffFoundation
import OffRules
import OffSodium
import OffStorage
import OffTransfer
import Testing

@testable import OffSync

/// Creates devices that have separate SQLite databases and clocks and share one sync directory.
final class SyncFixture: Sendable {
    static let start = Date(timeIntervalSince1970: 1_773_824_400)
    static let today = DayCalendar(zone: .gmt).moment(at: start).day
    static let passphrase = "otter lantern maple drum"

    let root = FileManager.default.temporaryDirectory.appending(path: "off-sync-\(UUID())")
    var location: URL { root.appending(path: "place") }

    deinit { try? FileManager.default.removeItem(at: root) }

    func device(_ name: String, skew: Double = 0, client: any HTTPClient = MockHTTPClient()) throws -> SyncDevice {
        try SyncDevice(
            name, directory: DataDirectory(root.appending(path: name)), now: Self.start + skew, client: client)
    }

    func joined(_ name: String, skew: Double = 0) async throws -> SyncDevice {
        let device = try device(name, skew: skew)
        try await device.connect(to: location)
        return device
    }

    /// The paths of all sync files below `directory`.
    func files(in directory: URL? = nil) throws -> Set<String> {
        Set(
            try FileManager.default.subpathsOfDirectory(atPath: (directory ?? location).path).filter {
                $0.hasSuffix(".offsync")
            })
    }

    /// Writes `parts` to the sync directory as a file from another device, which may run another version.
    func writeSyncFile(_ parts: SyncPart...) throws {
        let path = SyncPath(device: "other-0123abcd", volume: "0001")
        let file = location.appending(path: "\(SyncPath.root)/\(path)")
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        let json = try JSONEncoder().encode(SyncBatch(device: "other", parts: parts))
        try SyncDevice.cipher.seal(json, salt: Data(count: 16)).write(to: file)
    }

    /// Runs `action` and returns the single sync file that it creates.
    func captureNewFile(from action: () async throws -> Void) async throws -> URL {
        let before = try files()
        try await action()
        let added = try files().subtracting(before)
        #expect(added.count == 1)
        return location.appending(path: try #require(added.first))
    }
}

struct SyncDevice {
    static let cost = SyncCipher.Cost(passes: 1, bytes: 8192)
    static let cipher = SyncCipher(passphrase: SyncFixture.passphrase, cost: cost, crypto: SodiumSyncCryptography())

    let name: String
    let directory: DataDirectory
    let database: Database
    let clock: MockClock
    let service: FileSyncService

    init(_ name: String, directory: DataDirectory, now: Date, client: any HTTPClient) throws {
        self.name = name
        self.directory = directory
        database = try directory.openDatabase()
        clock = MockClock(now: now)
        service = FileSyncService(
            database: database, directory: directory, client: client, crypto: SodiumSyncCryptography(), clock: clock,
            cost: Self.cost, sleep: { _ in })
    }

    @discardableResult
    func connect(to location: URL, passphrase: String = SyncFixture.passphrase, plan: PlanChoice = .remote)
        async throws -> SyncReport
    {
        var setup = SyncSetup(location: location.path, passphrase: passphrase, deviceName: name)
        setup.plan = plan
        return try await service.connect(setup)
    }

    @discardableResult
    func sync() async throws -> SyncReport { try await service.sync(.thorough) }

    /// Advances the clock by one minute and saves `note` as `CheckInManager` does.
    func write(_ note: String, on day: Day = SyncFixture.today) throws { try edit(on: day) { $0.note = note } }

    func edit(on day: Day = SyncFixture.today, _ change: (inout CheckInDraft) -> Void) throws {
        clock.now += 60
        try SQLiteCheckInStore(database).update(on: day) { earlier in
            var draft = earlier?.draft ?? CheckInDraft(adherence: .yes)
            change(&draft)
            return earlier?.edited(to: draft, at: clock.now) ?? CheckInSnapshot(draft, day: day, updatedAt: clock.now)
        }
    }

    var backups: FileBackupStore { FileBackupStore(directory: directory) }

    /// Exports the database to a new file and returns its URL.
    func export() throws -> URL {
        let file = directory.url.deletingLastPathComponent().appending(path: "\(UUID()).json")
        try ExportFile.data(for: database, today: SyncFixture.today).write(to: file)
        return file
    }

    func restore(_ file: URL) throws { _ = try backups.restore(from: file, named: "backup", at: clock.now) }

    @MainActor func managers(loading topics: Set<Topic> = Topic.all) -> AppManagers {
        let managers = AppManagers(storage: .sqlite(database, directory), clock: clock)
        managers.bootstrap.bootstrap(managers, loading: topics)
        return managers
    }

    @MainActor var now: Moment { managers(loading: []).clock.now }

    @MainActor func confirmClock() { managers(loading: []).clock.confirm() }

    @MainActor func listConflictingParts() -> [String] {
        managers(loading: [.planHistory]).plan.timeline.findConflicts(at: now).map(\.part.description)
    }

    @MainActor func `import`(_ file: URL) async throws {
        let managers = managers()
        await managers.transfer.read(ImportFile(file), at: managers.clock.now)
        await managers.transfer.confirm(at: managers.clock.now)
        if case .failed(let error) = managers.transfer.state { throw error }
    }

    /// Undoes the latest import and returns its report, or `nil` if there is no import.
    @MainActor @discardableResult func undoLatestImport() async throws -> UndoReport? {
        let managers = managers()
        guard let latest = managers.transfer.pastImports.first else { return nil }
        let report = await managers.transfer.undoImport(id: latest.id, at: managers.clock.now)
        if let error = managers.transfer.error { throw error }
        return report
    }

    func note(on day: Day = SyncFixture.today) throws -> String? {
        try SQLiteCheckInStore(database).checkIn(on: day)?.note
    }
    func conflictingNotes() throws -> [String] { try service.status()?.conflictingCheckIns.map(\.checkIn.note) ?? [] }

    /// Returns the records that sync must make equal on all devices, which excludes device settings.
    func records() throws -> Records {
        var records = try database.allRecords()
        records.settings.removeAll { !$0.isPortable }
        return records
    }

    func fill(with scenario: Scenario) throws {
        let records = scenario.records(at: DayCalendar(zone: .gmt).moment(at: clock.now))
        try database.add(records)
    }
}

func captureSyncErrorCode(of action: () async throws -> Void) async -> String? {
    do {
        try await action()
        return nil
    } catch {
        return SyncError(error).code
    }
}
