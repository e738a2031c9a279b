import CSQLite
import Foundation
import OffFoundation

/// A SQLite connection. A lock serializes calls from all threads, and is held for the duration of a transaction.
///
/// Long-running work should open a separate connection, so that it does not block the screens' reads.
package final class Database: @unchecked Sendable {
    private static let busyTimeoutMilliseconds: Int32 = 5000

    package let path: String
    /// The raw handle, for SQLite calls that this class does not wrap, such as the backup API.
    package let connection: OpaquePointer

    /// Set for a snapshot in memory: the error that every write throws.
    package let writeError: StorageError?

    // `lock` guards the connection and the properties below.
    private let lock = NSRecursiveLock()
    private var statements: [String: Statement] = [:]
    private var needsLogTruncation = false
    private var saveDay: (day: Day, zone: String)?
    private var uncommittedChanges = ChangeSet()
    private var committedChanges = ChangeSet()
    private var lastDataVersion: Int?

    /// The Day and zone that each save records in `latest_day` and `past_zone`.
    package var today: (day: Day, zone: String)? {
        get { lock.withLock { saveDay } }
        set { lock.withLock { saveDay = newValue } }
    }

    /// Opens any SQLite file without migrating it. Use `Database.open(_:)` for Off's database.
    package convenience init(path: String, isReadOnly: Bool = false) throws {
        let flags = isReadOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
        try self.init(filename: path, flags: flags, path: path)
    }

    /// - Parameters:
    ///   - filename: What SQLite opens, with `flags`.
    ///   - path: What error messages name.
    init(filename: String, flags: Int32, path: String, writeError: StorageError? = nil) throws {
        var opened: OpaquePointer?
        let code = sqlite3_open_v2(filename, &opened, flags | SQLITE_OPEN_NOMUTEX, nil)
        guard code == SQLITE_OK, let opened else {
            defer { sqlite3_close(opened) }
            throw StorageError(sqliteCode: code, connection: opened, path: path)
        }
        (self.path, self.writeError) = (path, writeError)
        connection = opened
        sqlite3_busy_timeout(opened, Self.busyTimeoutMilliseconds)
    }

    deinit {
        statements.removeAll()
        sqlite3_close_v2(connection)
    }

    /// Runs statements that have no parameters.
    package func execute(script: String) throws {
        try lock.withLock { try check(sqlite3_exec(connection, script, nil, nil, nil)) }
    }

    /// Executes one statement, and returns the number of changed rows.
    @discardableResult
    package func execute(_ sql: String, _ values: (any SQLValue)?...) throws -> Int {
        try execute(sql, binding: values)
    }

    @discardableResult
    func execute(_ sql: String, binding values: [(any SQLValue)?]) throws -> Int {
        try lock.withLock {
            try run(sql, values) { _ in }
            return Int(sqlite3_changes(connection))
        }
    }

    package func rows<Value>(_ sql: String, _ values: (any SQLValue)?..., as read: (Row) throws -> Value) throws
        -> [Value]
    {
        try rows(sql, binding: values, as: read)
    }

    /// Takes `values` as an array, for statements whose parameter count is known only at run time.
    package func rows<Value>(_ sql: String, binding values: [(any SQLValue)?], as read: (Row) throws -> Value) throws
        -> [Value]
    {
        var result: [Value] = []
        try run(sql, values) { result.append(try read($0)) }
        return result
    }

    /// Calls `body` for each row, without loading the whole result into memory.
    package func forEachRow(_ sql: String, _ values: (any SQLValue)?..., body: (Row) throws -> Void) throws {
        try run(sql, values, body)
    }

    /// Returns the first column of the first row, or `nil` if there is no row.
    package func value<Value: SQLValue>(_ sql: String, _ values: (any SQLValue)?...) throws -> Value? {
        var result: Value?
        try run(sql, values) { result = try result ?? $0.optional(0) }
        return result
    }

    /// Runs `work` atomically. A nested call joins the outer transaction.
    package func transaction<Value>(_ work: () throws -> Value) throws -> Value {
        try runTransaction("BEGIN IMMEDIATE", work)
    }

    /// Call in a transaction that replaces user text. `secure_delete` erases it from the file, but the write-ahead log
    /// would retain the old pages while any connection is open.
    func scheduleLogTruncation() { lock.withLock { needsLogTruncation = true } }

    /// Runs `work` on a consistent snapshot, isolated from concurrent writes.
    package func readTransaction<Value>(_ work: () throws -> Value) throws -> Value {
        try runTransaction("BEGIN", work)
    }

    /// Runs `work` in a read transaction and passes the result to `cache`. Errors from `cache` are ignored, because
    /// SQLite rejects the write if another connection is writing or has written since the transaction began.
    package func readTransaction<Value>(_ work: () throws -> Value, thenCaching cache: (Value) throws -> Void) throws
        -> Value
    {
        var value: Value?
        do {
            return try readTransaction {
                let read = try work()
                value = read
                try cache(read)
                return read
            }
        } catch {
            guard let value else { throw error }
            return value
        }
    }

    /// Returns a value that changes whenever another connection commits.
    package func dataVersion() throws -> Int { try value("PRAGMA data_version") ?? 0 }

    /// Returns the changes that were committed since the previous call. The result is `everything` on the first call,
    /// and after a commit by another connection.
    package func takeChanges() -> ChangeSet {
        lock.withLock {
            let version = try? dataVersion()
            defer { (committedChanges, lastDataVersion) = (ChangeSet(), version) }
            return version == lastDataVersion ? committedChanges : .everything
        }
    }

    /// Records a write in the current transaction. A rollback discards it.
    /// - Parameter key: The key of the written record, or `nil` if any record in `table` may have changed.
    func recordChange(inTable table: String, key: @autoclosure () -> String?) {
        lock.withLock { uncommittedChanges.insert(key: key(), intoTable: table) }
    }

    /// Checks the whole file, and throws `databaseDamaged` if it is corrupt.
    package func checkIntegrity() throws {
        let checkResult: String = try value("PRAGMA integrity_check(1)") ?? "no answer"
        guard checkResult == "ok" else { throw StorageError.databaseDamaged(path: path, detail: checkResult) }
    }

    /// Throws a `StorageError` unless `code` is `SQLITE_OK` or `SQLITE_DONE`.
    package func check(_ code: Int32) throws {
        guard code != SQLITE_OK, code != SQLITE_DONE else { return }
        if code == SQLITE_READONLY, let writeError { throw writeError }
        throw StorageError(sqliteCode: code, connection: connection, path: path)
    }

    private func runTransaction<Value>(_ beginStatement: String, _ work: () throws -> Value) throws -> Value {
        try lock.withLock {
            guard sqlite3_get_autocommit(connection) != 0 else { return try work() }
            try execute(beginStatement)
            defer { uncommittedChanges = ChangeSet() }
            // SQLite rolls back automatically after some errors.
            defer { if sqlite3_get_autocommit(connection) == 0 { sqlite3_exec(connection, "ROLLBACK", nil, nil, nil) } }
            let result = try work()
            try execute("COMMIT")
            committedChanges.insertKeys(of: uncommittedChanges)
            if needsLogTruncation { truncateLog() }
            return result
        }
    }

    /// Does not wait for a busy connection. A failed checkpoint is retried after the next transaction.
    private func truncateLog() {
        sqlite3_busy_timeout(connection, 0)
        defer { sqlite3_busy_timeout(connection, Self.busyTimeoutMilliseconds) }
        needsLogTruncation =
            sqlite3_wal_checkpoint_v2(connection, nil, SQLITE_CHECKPOINT_TRUNCATE, nil, nil) != SQLITE_OK
    }

    /// Throws `databaseMoved` if the file was deleted or replaced, because in WAL mode writes to it would be lost
    /// silently. A transaction is checked once, at its start.
    private func checkFileHasNotMoved() throws {
        guard sqlite3_get_autocommit(connection) != 0 else { return }
        var hasMoved: Int32 = 0
        sqlite3_file_control(connection, "main", SQLITE_FCNTL_HAS_MOVED, &hasMoved)
        guard hasMoved == 0 else { throw StorageError.databaseMoved(path: path) }
    }

    private func run(_ sql: String, _ values: [(any SQLValue)?], _ visit: (Row) throws -> Void) throws {
        try lock.withLock {
            // The statement is removed from the cache while it runs, so that `visit` can run the same query.
            let statement = try statements.removeValue(forKey: sql) ?? Statement(sql, in: self)
            defer {
                sqlite3_reset(statement.handle)
                statements[sql] = statement
            }
            if sqlite3_stmt_readonly(statement.handle) == 0 { try checkFileHasNotMoved() }
            for (index, value) in zip(Int32(1)..., values) {
                try check(value?.bind(to: statement.handle, at: index) ?? sqlite3_bind_null(statement.handle, index))
            }
            let row = Row(statement: statement.handle, path: path)
            var code = sqlite3_step(statement.handle)
            while code == SQLITE_ROW {
                try visit(row)
                code = sqlite3_step(statement.handle)
            }
            try check(code)
        }
    }
}

private final class Statement {
    let handle: OpaquePointer

    init(_ sql: String, in database: Database) throws {
        var prepared: OpaquePointer?
        try database.check(sqlite3_prepare_v2(database.connection, sql, -1, &prepared, nil))
        guard let prepared else { throw StorageError.storageFailed(detail: "an empty statement") }
        handle = prepared
    }

    deinit { sqlite3_finalize(handle) }
}
