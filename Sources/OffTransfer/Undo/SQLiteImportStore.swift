import Foundation
import OffCore
import OffFoundation
import OffStorage

package struct SQLiteImportStore: ImportStore {
    /// Backs up the database, and returns the URL of the backup.
    package typealias BackUp = @Sendable (Date) throws -> URL

    private let sharedDatabase: Database
    private let backUp: BackUp

    package init(_ database: Database, backUp: @escaping BackUp) { (sharedDatabase, self.backUp) = (database, backUp) }

    package func loadImports() throws -> [ImportSnapshot] {
        try sharedDatabase.rows(
            "SELECT id, imported_at, format, name, added, updated FROM past_import ORDER BY rowid DESC"
        ) {
            try ImportSnapshot(
                id: $0.value(0), importedAt: $0.value(1), format: $0.value(2), name: $0.value(3), added: $0.value(4),
                updated: $0.value(5))
        }
    }

    package func records() throws -> Records { try openConnection().allRecords() }

    package func export(today: Day, to output: (Data) throws -> Void) throws {
        let database = try openConnection()
        try database.readTransaction { try ExportFile.write(database, today: today, to: output) }
    }

    package func add(progress: (Double) throws -> Void, change: (Records) throws -> (ImportSnapshot, RecordChange))
        throws
    {
        let database = try openConnection()
        try database.transaction {
            let (entry, change) = try change(database.allRecords())
            let origin = Origin.newImport()
            try sharedDatabase.today.map(database.recordZone)
            try database.execute(
                """
                INSERT INTO past_import (id, imported_at, format, name, added, updated, origin)
                VALUES (?, ?, ?, ?, ?, ?, ?)
                """, entry.id, entry.importedAt, entry.format, entry.name, entry.added, entry.updated, origin)
            try database.retainRecords(of: change, for: origin) { try progress(0) }
            try database.preservingHistory(cause: .importFile, origin: origin, at: entry.importedAt) {
                try database.add(change.writes, removing: change.removals, from: origin, progress: progress)
            }
        }
    }

    package func undo(id: RecordID, at instant: Date) throws -> UndoReport? {
        let database = try openConnection()
        func loadOrigin() throws -> Origin? { try database.value("SELECT origin FROM past_import WHERE id = ?", id) }
        guard let entry = try loadImports().first(where: { $0.id == id }) else { return nil }
        guard try database.value("SELECT is_synced_by_v1 FROM past_import WHERE id = ?", id) != true else {
            throw TransferError.importCannotBeUndone(name: entry.name)
        }
        let backup = try loadOrigin().map(database.containsRecords) == true ? try backUp(instant) : nil
        return try database.transaction {
            guard let origin = try loadOrigin() else { return nil }
            try database.execute("DELETE FROM past_import WHERE id = ?", id)
            try database.execute("INSERT OR IGNORE INTO undone_import (origin) VALUES (?)", origin)
            let removed = try database.preservingHistory(cause: .undo, at: instant) {
                try database.revertImport(origin)
            }
            return UndoReport(undone: entry, removed: removed, backup: backup?.path)
        }
    }

    /// Opens a separate connection, so that the UI can keep reading through the shared one.
    private func openConnection() throws -> Database {
        sharedDatabase.path == ":memory:" || sharedDatabase.writeError != nil
            ? sharedDatabase : try Database.open(URL(filePath: sharedDatabase.path))
    }
}
