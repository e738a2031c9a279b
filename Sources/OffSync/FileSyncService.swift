import Foundation
import OffCore
import OffFoundation
import OffStorage
import Synchronization

/// Syncs through encrypted files in a directory or on a WebDAV server. It opens nothing until sync is configured.
package final class FileSyncService: SyncService {
    private struct Cache {
        /// A dedicated connection, so that sync queries do not block the UI.
        var database: Database?
        var cipher: SyncCipher?
        var usageSentAt: Date?
    }

    /// Usage is batched, because it changes every minute and one file per change would create thousands of files.
    private static let usageIntervalSeconds = 300.0
    private static let deviceIDSecretName = "sync-device"

    private let sharedDatabase: Database
    private let directory: DataDirectory
    private let secrets: any SecretStore
    private let client: any HTTPClient
    private let crypto: any SyncCryptography
    private let directories: (any BookmarkedDirectories)?
    private let clock: any WallClock
    private let cost: SyncCipher.Cost
    private let sleep: RetryPolicy.Sleep
    private let cache = Mutex(Cache())

    /// Returns `nil` for in-memory storage, which is not synced.
    /// - Parameter directories: The bookmark resolver, which is set on iOS.
    package convenience init?(
        storage: Storage, client: any HTTPClient, crypto: any SyncCryptography,
        directories: (any BookmarkedDirectories)? = nil
    ) {
        guard case .sqlite(let database, let directory) = storage else { return nil }
        self.init(
            database: database, directory: directory, client: client, crypto: crypto, directories: directories,
            clock: SystemClock(),
            cost: .standard, sleep: { try await $0.sleepOnThread() })
    }

    init(
        database: Database, directory: DataDirectory, client: any HTTPClient, crypto: any SyncCryptography,
        directories: (any BookmarkedDirectories)? = nil, clock: any WallClock, cost: SyncCipher.Cost,
        sleep: @escaping RetryPolicy.Sleep
    ) {
        sharedDatabase = database
        (self.crypto, self.directories, secrets) = (crypto, directories, directory.secrets)
        (self.directory, self.client, self.clock, self.cost, self.sleep) = (directory, client, clock, cost, sleep)
    }

    package func status() throws -> SyncSnapshot? {
        guard let connection = try SyncConnection.load(in: secrets) else { return nil }
        let history = SyncHistory(database: sharedDatabase)
        let location = try connection.makeRemote(client: client, directories: directories, sleep: sleep).name
        var status = SyncSnapshot(kind: connection.kind, location: location, deviceName: connection.deviceName)
        status.lastSuccess = try idleMarker.instant ?? history.loadLastSuccess()
        status.otherDevices = try history.loadDeviceNames(besides: connection.deviceID)
        status.conflictingCheckIns = try history.conflictingCheckIns(ownName: connection.deviceName)
        status.backupBeforeRemoval = try history.loadRemovalBackupTime()
        return status
    }

    package func findSharedDirectories() -> [String] { SharedDirectories.existingPaths }

    package func deviceCount(at setup: SyncSetup) async throws -> Int {
        let remote = try makeRun(with: SyncConnection(setup, deviceID: "")).remote
        // Creating the root directory verifies that the location is usable, and detects a mistyped one.
        try await remote.prepare()
        return try await RemoteListing(of: remote, known: [], mode: .routine).sampleFiles.count
    }

    package func connect(_ setup: SyncSetup) async throws -> SyncReport {
        try await withSyncLock {
            let settings = SQLiteSettingsStore(try getDatabase())
            // The Keychain is preferred, because iCloud can restore a database to a second phone but not the Keychain
            // item.
            let storedID =
                try directory.keychain.map { try $0.secret(named: Self.deviceIDSecretName) }
                ?? settings.value(for: .syncDevice)
            let id = storedID ?? Data.random(count: 4).hex
            var setup = setup
            // The host name of every iOS device is "localhost".
            if directories != nil, setup.deviceName.trimmed.isEmpty { setup.deviceName = "iPhone" }
            let run = try makeRun(with: SyncConnection(setup, deviceID: id))
            try await run.remote.prepare()
            let report = try await run.exchange(withUsage: true, mode: .thorough, joiningWith: setup.plan) {
                // The id is saved before the first file is written, so that a retry does not appear as another device.
                try directory.keychain?.setSecret(id, named: Self.deviceIDSecretName)
                try settings.set(id, for: .syncDevice, at: clock.now)
                return true
            }
            try SyncConnection.save(run.connection, in: secrets)
            return report
        }
    }

    /// Keeps the outbox, so that later deletions are propagated if sync is enabled again.
    package func disconnect() throws {
        try SyncConnection.save(nil, in: secrets)
        cache.withLock { $0.cipher = nil }
    }

    package func sync(_ mode: SyncMode) async throws -> SyncReport {
        try await withSyncLock {
            let run = try makeSavedRun()
            let now = clock.now
            // The time is cleared first, so that usage remains due if this run fails.
            if mode != .routine { cache.withLock { $0.usageSentAt = nil } }
            let elapsedSeconds = cache.withLock { $0.usageSentAt.map { abs(now.timeIntervalSince($0)) } } ?? .infinity
            let sendsUsage = elapsedSeconds >= Self.usageIntervalSeconds
            let report = try await run.exchange(withUsage: sendsUsage, mode: mode) {
                try SyncConnection.load(in: secrets) == run.connection
            }
            if sendsUsage { cache.withLock { $0.usageSentAt = now } }
            return report
        }
    }

    package func check() async throws { try await makeSavedRun().check() }

    package func hasPendingChanges() async -> Bool {
        (try? SyncHistory(database: getDatabase()).hasUnsent(withUsage: false)) == true
    }

    private var idleMarker: IdleMarker { IdleMarker(in: directory) }

    /// Serializes runs across processes. Otherwise the server and `off sync` could send the same records twice.
    private func withSyncLock(_ operation: () async throws -> SyncReport) async throws -> SyncReport {
        try await FileLock(directory.url.appending(path: "sync.lock")).withAsyncLock(operation)
    }

    private func makeSavedRun() throws -> SyncRun {
        guard let connection = try SyncConnection.load(in: secrets) else { throw SyncError.syncNotSetUp }
        return try makeRun(with: connection)
    }

    private func makeRun(with connection: SyncConnection) throws -> SyncRun {
        let cipher = cache.withLock { cache in
            if let cipher = cache.cipher, cipher.passphrase == connection.passphrase { return cipher }
            let cipher = SyncCipher(passphrase: connection.passphrase, cost: cost, crypto: crypto)
            cache.cipher = cipher
            return cipher
        }
        return SyncRun(
            connection: connection,
            remote: try connection.makeRemote(client: client, directories: directories, sleep: sleep),
            cipher: cipher,
            database: try getDatabase(), backups: FileBackupStore(directory: directory), idleMarker: idleMarker,
            clock: clock,
            sleep: sleep)
    }

    private func getDatabase() throws -> Database {
        try cache.withLock { cache in
            let database = try cache.database ?? directory.openDatabase()
            cache.database = database
            return database
        }
    }
}

extension SettingKey where Value == String {
    /// The device id outlives the configuration, so that a device that re-enables sync is not treated as new.
    fileprivate static let syncDevice = device("sync.id")
}
