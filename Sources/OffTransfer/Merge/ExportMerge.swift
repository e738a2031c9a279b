import OffCore
import OffStorage

/// The changes that importing an export makes to the existing records. The merge is idempotent.
package struct ExportMerge: Sendable {
    /// The file's records that are new or that update an existing record.
    package private(set) var changes = Records()
    /// The file's records that bring nothing, as in `RecordChange.retained`.
    package private(set) var retained = Records()
    package private(set) var added = 0
    package private(set) var updated = 0
    package private(set) var unchanged = 0

    package init(_ file: Records, into existing: Records) throws {
        for kind in RecordKind.all { try merge(kind.type, from: file, into: existing) }
    }

    private mutating func merge<Record: StoredRecord>(_ type: Record.Type, from file: Records, into existing: Records)
        throws
    {
        let incoming = file[type]
        guard !incoming.isEmpty else { return }
        let existingRecords = existing[type]
        // The dictionary stores indices instead of records, because there may be a million of them.
        let indexByID = Dictionary(existingRecords.indices.lazy.map { (existingRecords[$0].id, $0) }) { first, _ in
            first
        }
        var positions: [Record.ID: Int] = [:]
        var accepted: [Record] = []
        var updateCount = 0
        for record in incoming {
            let current = indexByID[record.id].map { existingRecords[$0] }
            let canBeImported = record.canBeImported(into: existing)
            if let current, try !canBeImported || record == current || current.merged(with: record) == nil {
                retained[type].append(record)
                continue
            }
            guard canBeImported else { continue }
            if let acceptedIndex = positions[record.id] {
                accepted[acceptedIndex] = try accepted[acceptedIndex].merged(with: record) ?? accepted[acceptedIndex]
            } else {
                positions[record.id] = accepted.count
                accepted.append(record)
                if current != nil { updateCount += 1 }
            }
        }
        changes[type] = accepted
        guard !(type is any CustomExportable.Type) else { return }
        added += accepted.count - updateCount
        updated += updateCount
        unchanged += incoming.count - accepted.count
    }
}
