import OffStorage

extension Database {
    /// Reads all records in one read transaction.
    package func allRecords() throws -> Records {
        try readTransaction {
            var result = Records()
            func read(_ type: (some StoredRecord).Type) throws { result[type] = try records(type) }
            for kind in RecordKind.all { try read(kind.type) }
            return result
        }
    }

    /// Applies `change` as the person's own, in one transaction.
    package func save(_ change: RecordChange) throws {
        func apply(_ type: (some StoredRecord).Type) throws {
            for record in change.removals[type] { try remove(record) }
            for record in change.writes[type] { try save(record) }
        }
        try transaction { for kind in RecordKind.all { try apply(kind.type) } }
    }

    /// Merges `records` into the database in one transaction.
    /// - Parameter progress: Receives the fraction written. If it throws, the transaction is rolled back.
    package func add(
        _ records: Records, removing removals: Records = Records(), from origin: Origin = .own,
        progress: (Double) throws -> Void = { _ in }
    ) throws {
        let totalCount = RecordKind.all.map(records.count).reduce(0, +)
        var writtenCount = 0
        func add(_ type: (some StoredRecord).Type) throws {
            let table = try RecordTable(type.kind, in: self)
            for record in removals[type] { try table.importRemoval(of: type.kind.key(of: record.copy), from: origin) }
            for record in records[type] {
                if writtenCount % 5000 == 0 { try progress(Double(writtenCount) / Double(totalCount)) }
                try table.importCopy(record.copy, from: origin)
                writtenCount += 1
            }
        }
        try transaction {
            for kind in RecordKind.all { try add(kind.type) }
            try progress(1)
        }
    }

    /// Removes all copies with `origin`, and returns the number of records that changed.
    package func revertImport(_ origin: Origin) throws -> Int {
        try transaction {
            try RecordKind.all.reduce(0) { totalCount, kind in
                let count = try RecordTable(kind, in: self).revertImport(origin)
                return kind.isBookkeeping ? totalCount : totalCount + count
            }
        }
    }

    /// Returns whether any record or copy has `origin`.
    package func containsRecords(from origin: Origin) throws -> Bool {
        try (RecordKind.all.map(\.table) + ["record_copy"]).contains {
            try value("SELECT EXISTS (SELECT 1 FROM \($0) WHERE origin = ?)", origin) == true
        }
    }
}
