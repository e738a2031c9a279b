import Foundation
import OffCore
import OffFoundation
import OffStorage

/// Reads all records and writes undoable imports. Writes are atomic and exclude other writers. Calls may be slow, but
/// do not block reads by other stores.
package protocol ImportStore: Sendable {
    /// Returns the imports from newest to oldest.
    func loadImports() throws -> [ImportSnapshot]
    /// Returns a consistent snapshot of all records.
    func records() throws -> Records
    /// Streams a consistent snapshot to `output` in the export format.
    func export(today: Day, to output: (Data) throws -> Void) throws
    /// Passes all records to `change`, and applies and logs the change that it returns.
    /// - Parameter progress: Called with the fraction written. If it throws, the transaction is rolled back.
    func add(progress: (Double) throws -> Void, change: (Records) throws -> (ImportSnapshot, RecordChange)) throws
    /// Creates a backup and removes the records that only import `id` added. Returns `nil` if there is no such import.
    func undo(id: RecordID, at instant: Date) throws -> UndoReport?
}

package struct UndoReport: Equatable, Encodable, Sendable {
    package let undone: ImportSnapshot
    /// The number of records that were removed or reverted.
    package let removed: Int
    /// The path of the backup that was created before the undo.
    package let backup: String?

    package var summaryText: String {
        let name = undone.name.quoted
        guard removed > 0 else {
            return undone.added + undone.updated == 0
                ? "The import of \(name) had added nothing, so nothing was removed."
                : "Nothing was removed: all that \(name) brought has been edited since, or another import or device has it too."
        }
        let summary = "Undid the import of \(name), which took back \(removed.counting("record"))."
        return backup == nil ? summary : "\(summary) A backup was made first."
    }

    private enum CodingKeys: String, CodingKey {
        case undone = "undone"
        case removed = "removed"
        case backup = "backup"
    }
}

extension Storage {
    /// Returns a new store on each call. Each mock instance has its own import log.
    package func imports(backUp: @escaping SQLiteImportStore.BackUp) -> any ImportStore {
        store({ SQLiteImportStore($0, backUp: backUp) }, or: MockImportStore.init)
    }
}
