import OffStorage

extension Database {
    /// Gives `origin` a copy of each record in `change.retained`, and of each removal in `change.retainedRemovals`, that
    /// another import brought. No record's value changes. Call it before the rest of `change` is written.
    /// - Parameter checkCancellation: Called regularly. If it throws, nothing is kept.
    package func retainRecords(of change: RecordChange, for origin: Origin, checkCancellation: () throws -> Void) throws
    {
        func retain<Record: StoredRecord>(_ type: Record.Type) throws {
            let (kind, table) = (type.kind, try RecordTable(type.kind, in: self))
            func getImportedRecord(matching copy: RecordCopy) throws -> RecordCopy? {
                let copies = try table.copies(of: kind.key(of: copy))
                return copies.keys.contains { $0 != .own } ? table.merged(copies) : nil
            }
            for (index, record) in change.retained[type].enumerated() {
                if index.isMultiple(of: 5000) { try checkCancellation() }
                let copy = try record.copy
                guard let current = try getImportedRecord(matching: copy), !current.isRemoved else { continue }
                let merged = kind.merge(current, copy)
                guard try merged == current || (!merged.isRemoved && Record(merged) == Record(current)) else {
                    continue
                }
                try table.merge(copy, from: origin)
            }
            for record in change.retainedRemovals[type] {
                guard let current = try getImportedRecord(matching: record.copy), current.isRemoved else { continue }
                try table.merge(current, from: origin)
            }
        }
        try transaction { for kind in RecordKind.all { try retain(kind.type) } }
    }
}
