import Foundation
import OffFoundation
import OffStorage
import Synchronization

/// Stores the records in `access.sqlite` in the data directory. The first write creates the file.
package final class SQLiteAccessStore: AccessStore {
    private static let migrations = [
        Migration(
            """
            CREATE TABLE device (
                id TEXT PRIMARY KEY COLLATE NOCASE,
                name TEXT NOT NULL CHECK (name <> ''),
                scope TEXT NOT NULL CHECK (scope IN ('browser', 'guard', 'automation')),
                paired_at INTEGER NOT NULL,
                last_heard_at INTEGER NOT NULL,
                token_digest TEXT NOT NULL UNIQUE
            ) STRICT;

            CREATE TABLE invitation (
                scope TEXT PRIMARY KEY CHECK (scope IN ('browser', 'guard', 'automation')),
                code_digest TEXT NOT NULL,
                secret_digest TEXT NOT NULL,
                expires_at INTEGER NOT NULL,
                guesses_left INTEGER NOT NULL CHECK (guesses_left >= 0)
            ) STRICT;

            CREATE TABLE passcode (
                id INTEGER PRIMARY KEY CHECK (id = 1),
                hash TEXT NOT NULL,
                failures INTEGER NOT NULL CHECK (failures >= 0),
                last_failure_at INTEGER
            ) STRICT;
            """)
    ]

    private let file: URL
    private let cachedDatabase = Mutex<Database?>(nil)

    package init(directory: DataDirectory) { file = directory.accessFile }

    package func loadDevices() throws -> [DeviceSnapshot] {
        let query = "SELECT id, name, scope, paired_at, last_heard_at, token_digest FROM device ORDER BY rowid"
        return try openExistingDatabase()?.rows(query) {
            try DeviceSnapshot(
                id: $0.value(0), name: $0.value(1), scope: $0.value(2), pairedAt: $0.value(3), lastSeenAt: $0.value(4),
                tokenDigest: $0.value(5))
        } ?? []
    }

    package func insert(_ device: DeviceSnapshot) throws {
        try openDatabase().execute(
            "INSERT INTO device VALUES (?, ?, ?, ?, ?, ?)", device.id, device.name, device.scope, device.pairedAt,
            device.lastSeenAt, device.tokenDigest)
    }

    package func updateLastSeen(of device: DeviceSnapshot) throws {
        try openDatabase().execute("UPDATE device SET last_heard_at = ? WHERE id = ?", device.lastSeenAt, device.id)
    }

    package func removeDevice(_ id: RecordID) throws {
        try openDatabase().execute("DELETE FROM device WHERE id = ?", id)
    }

    package func loadInvitations() throws -> [InvitationSnapshot] {
        try openExistingDatabase()?.rows(
            "SELECT scope, code_digest, secret_digest, expires_at, guesses_left FROM invitation"
        ) {
            try InvitationSnapshot(
                scope: $0.value(0), codeDigest: $0.value(1), secretDigest: $0.value(2), expiresAt: $0.value(3),
                remainingAttempts: $0.value(4))
        } ?? []
    }

    package func save(_ invitation: InvitationSnapshot) throws {
        try openDatabase().execute(
            "REPLACE INTO invitation VALUES (?, ?, ?, ?, ?)", invitation.scope, invitation.codeDigest,
            invitation.secretDigest, invitation.expiresAt, invitation.remainingAttempts)
    }

    package func removeInvitation(for scope: DeviceScope) throws {
        try openDatabase().execute("DELETE FROM invitation WHERE scope = ?", scope)
    }

    package func loadPasscode() throws -> PasscodeSnapshot? {
        try openExistingDatabase()?.rows("SELECT hash, failures, last_failure_at FROM passcode") {
            try PasscodeSnapshot(hash: $0.value(0), failures: $0.value(1), lastFailureAt: $0.optional(2))
        }.first
    }

    package func setPasscode(_ passcode: PasscodeSnapshot?) throws {
        guard let passcode else { return try openDatabase().execute(script: "DELETE FROM passcode") }
        try openDatabase().execute(
            "REPLACE INTO passcode VALUES (1, ?, ?, ?)", passcode.hash, passcode.failures, passcode.lastFailureAt)
    }

    package func transaction<Value>(_ work: () throws -> Value) throws -> Value { try openDatabase().transaction(work) }

    package func readVersion() throws -> Int {
        guard let database = try openExistingDatabase() else { return -1 }
        return try database.writeError == nil ? database.dataVersion() : -2
    }

    private func openExistingDatabase() throws -> Database? {
        if let database = cachedDatabase.withLock({ $0 }) { return database }
        guard access(file.path, F_OK) == 0 || errno != ENOENT else { return nil }
        // A snapshot is not cached, so that a later write is seen.
        return try Database.openForReading(file, migrations: Self.migrations, open: openDatabase)
    }

    private func openDatabase() throws -> Database {
        try cachedDatabase.withLock { cachedDatabase in
            if let cachedDatabase { return cachedDatabase }
            // The file is created with mode 0600 first, because SQLite would make it readable by other users.
            let descriptor = open(file.path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
            if descriptor >= 0 { close(descriptor) }
            let database = try Database.open(file, migrations: Self.migrations)
            cachedDatabase = database
            return database
        }
    }
}
