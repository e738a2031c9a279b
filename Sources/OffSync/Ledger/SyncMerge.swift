import Foundation
import OffCore
import OffFoundation
import OffRules
import OffStorage

/// Merges records from other devices. Create and use it within one ledger transaction.
struct SyncMerge {
    /// The number of deletions that triggers a backup. A usage interval counts as 0.01, because coalescing deletes
    /// many.
    private static let bulkRemovalThreshold = 10.0

    private let ledger: SyncLedger
    private let database: Database
    private let isReview: Bool
    /// Whether the local records were restored from a backup and have not been synced since.
    private let isRestored: Bool
    private let tables: [String: RecordTable]

    init(_ ledger: SyncLedger) throws {
        let database = ledger.database
        (self.ledger, self.database) = (ledger, database)
        isReview = try SyncHistory(database: database).needsReview()
        isRestored = try database.value("SELECT is_restored FROM sync_run") == true
        tables = Dictionary(
            uniqueKeysWithValues: try RecordKind.all.map { ($0.table, try RecordTable($0, in: database)) })
    }

    func removesInBulk(_ receivedBatches: [ReceivedBatch]) throws -> Bool {
        guard !isRestored else { return false }
        if try receivedBatches.flatMap(\.undone).contains(where: database.containsRecords) { return true }
        var removalWeight = 0.0
        for incomingRecord in receivedBatches.lazy.flatMap(\.incomingRecords)
        where incomingRecord.copy.isRemoved && removalWeight < Self.bulkRemovalThreshold {
            let kind = incomingRecord.kind
            guard let localCopy = try tables[kind.table]?.record(kind.key(of: incomingRecord.copy)),
                !localCopy.isRemoved,
                kind.merge(localCopy, incomingRecord.copy).isRemoved
            else { continue }
            removalWeight += kind === UsageInterval.kind ? 0.01 : 1
        }
        return removalWeight >= Self.bulkRemovalThreshold
    }

    /// Undoes the imports in `origins`, and returns the number of changed records. Call it before merging the same
    /// files, so that the records of undone imports are never written.
    func undo(_ origins: [Origin]) throws -> Int {
        var changedCount = 0
        for origin in origins.uniqued {
            try ledger.markSent(undo: origin)
            guard isRestored else {
                changedCount += try database.revertImport(origin)
                try database.execute("DELETE FROM past_import WHERE origin = ?", origin)
                continue
            }
            // The user restored these records, so they are relabelled as a new import.
            let newOrigin = Origin.newImport()
            for table in tables.values { try table.reassignOrigin(origin, as: newOrigin) }
            try database.execute("UPDATE past_import SET origin = ? WHERE origin = ?", newOrigin, origin)
        }
        return changedCount
    }

    /// Returns the number of changed records.
    func merge(_ receivedBatches: some Sequence<ReceivedBatch>) throws -> Int {
        let undone = Set(try database.rows("SELECT origin FROM undone_import") { try $0.value(0) as Origin })
        var changedCount = 0
        for receivedBatch in receivedBatches {
            for incomingRecord in receivedBatch.incomingRecords where !undone.contains(incomingRecord.origin) {
                if try mergeRecord(incomingRecord) { changedCount += 1 }
            }
            try receivedBatch.unknown.forEach(ledger.storeUnknownPart)
            if let path = receivedBatch.path { try ledger.recordFile(path, from: receivedBatch.device) }
        }
        return changedCount
    }

    private func mergeRecord(_ incomingRecord: ReceivedBatch.IncomingRecord) throws -> Bool {
        guard let table = tables[incomingRecord.kind.table] else { return false }
        let before: RecordCopy?
        let copies: RecordTable.Copies
        do {
            (before, copies) = try table.receive(incomingRecord.copy, from: incomingRecord.origin)
        } catch StorageError.storageFailed(let detail) where detail.contains("constraint failed") {
            // The record has a value that only a later schema allows, such as a new adherence case.
            var batch = SyncBatch(device: incomingRecord.device)
            batch.add(incomingRecord.copy, of: incomingRecord.kind, from: incomingRecord.origin)
            try batch.parts.forEach(ledger.storeUnknownPart)
            return false
        }
        let after = table.merged(copies)
        if table.kind === CheckInSnapshot.kind, after != before {
            try database.execute(
                "INSERT OR IGNORE INTO sync_author VALUES (?, ?)", incomingRecord.copy.timestamp, incomingRecord.device)
        }
        guard let before else { return after?.isRemoved == false }

        let (kind, key) = (table.kind.table, table.kind.key(of: before))
        let state: SyncOutbox.State? = try database.value(
            "SELECT state FROM sync_outbox WHERE kind = ? AND key = ?", kind, key)
        if isRestored, state != nil, !before.isCancelled(as: table.kind), after?.isCancelled(as: table.kind) == true {
            try table.save(before)
            return false
        }
        let isFound = isReview && copies == [incomingRecord.origin: incomingRecord.copy]
        if state != nil, isFound || state == .new {
            try database.execute(
                "UPDATE sync_outbox SET state = ? WHERE kind = ? AND key = ?",
                isFound ? SyncOutbox.State.found : .changed,
                kind, key)
        }
        return after != before && !(before.isRemoved && after?.isRemoved == true)
    }
}

extension RecordCopy {
    /// Whether the record is removed, or is a trial that was stopped before its first Day. A restore reverses both.
    fileprivate func isCancelled(as kind: RecordKind) -> Bool {
        isRemoved || (kind === Trial.kind && (try? Trial(self))?.days.isEmpty == true)
    }
}
