import Foundation
import OffCore
import OffFoundation
import OffStorage
import Synchronization

package final class MockImportStore: ImportStore {
    private struct Entry {
        let snapshot: ImportSnapshot
        var before: Records
        let after: Records
        /// The records that it shares with an earlier import.
        let retained: Records
    }

    private let database: MockDatabase
    private let log = Mutex<[Entry]>([])

    package init(_ database: MockDatabase) { self.database = database }

    package func loadImports() -> [ImportSnapshot] { log.withLock { $0.map(\.snapshot).reversed() } }
    package func records() -> Records { database.records }

    package func export(today: Day, to output: (Data) throws -> Void) throws {
        try ExportFile.write(database.records, today: today, to: output)
    }

    package func add(progress: (Double) throws -> Void, change: (Records) throws -> (ImportSnapshot, RecordChange))
        throws
    {
        try database.write { records in
            let (before, (snapshot, change)) = (records, try change(records))
            try records.preservingHistory(cause: .importFile, at: snapshot.importedAt) { try $0.apply(change) }
            try progress(1)
            log.withLock { [records] in
                $0.append(Entry(snapshot: snapshot, before: before, after: records, retained: change.retained))
            }
        }
    }

    package func undo(id: RecordID, at instant: Date) throws -> UndoReport? {
        try database.write { records in
            guard let entryIndex = log.withLock({ $0.firstIndex { $0.snapshot.id == id } }) else { return nil }
            let entry = log.withLock { $0.remove(at: entryIndex) }
            func undo(_ type: (some StoredRecord).Type, in records: inout Records) -> Int {
                let (before, after, current) = (entry.before[type].byID, entry.after[type].byID, records[type].byID)
                var ids = Set(before.keys).union(after.keys).filter { before[$0] != after[$0] }
                log.withLock { entries in
                    // A later import that retains or rewrites a record takes over its undo.
                    for index in entries.indices.dropFirst(entryIndex) {
                        let later = entries[index]
                        let (laterBefore, laterAfter) = (later.before[type].byID, later.after[type].byID)
                        let retained = later.retained[type].byID
                        let shared = ids.filter { retained[$0] != nil || laterBefore[$0] != laterAfter[$0] }
                        entries[index].before[type].removeAll { shared.contains($0.id) }
                        entries[index].before[type] += shared.compactMap { before[$0] }
                        ids.subtract(shared)
                    }
                }
                ids = ids.filter { current[$0] == after[$0] }
                records[type] = records[type].filter { !ids.contains($0.id) } + ids.compactMap { before[$0] }
                return ids.count
            }
            var removed = 0
            try records.preservingHistory(cause: .undo, at: instant) {
                for kind in RecordKind.all { removed += undo(kind.type, in: &$0) }
            }
            return UndoReport(undone: entry.snapshot, removed: removed, backup: nil)
        }
    }
}
