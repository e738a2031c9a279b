import Foundation
import OffFoundation
import OffStorage

/// The JSON export format, which has every record except secrets and device settings. It is written and read in chunks,
/// so memory use does not depend on its size.
package enum ExportFile {
    package static let format = "off-backup"
    package static let version = 3
    private static let chunkSizeBytes = 65_536

    /// Writes `source` to `output`, with one record per line.
    package static func write(_ source: some RecordSource, today: Day, to output: (Data) throws -> Void) throws {
        let encoder = JSONEncoder.makeExportEncoder()
        var chunk = Data("{\n  \"format\": \"\(format)\",\n  \"version\": \(version)".utf8)
        func add(_ text: String) { chunk.append(contentsOf: text.utf8) }

        func appendGroup<Record: CustomExportable>(_ type: Record.Type) throws {
            var records: [Record] = []
            try source.forEach(type) { if $0.isExportable { records.append($0) } }
            for (name, member) in zip(type.memberNames, type.members(for: records, today: today)) {
                add(",\n  \"\(name)\": ")
                chunk += try encoder.encode(member)
            }
        }

        func appendList(_ type: (some StoredRecord).Type) throws {
            var isFirst = true
            add(",\n  \"\(type.kind.jsonName)\": [")
            try source.forEach(type) { record in
                guard record.isExportable else { return }
                add(isFirst ? "\n    " : ",\n    ")
                chunk += try encoder.encode(record)
                isFirst = false
                guard chunk.count >= chunkSizeBytes else { return }
                try output(chunk)
                chunk.removeAll(keepingCapacity: true)
            }
            add(isFirst ? "]" : "\n  ]")
        }

        for kind in RecordKind.all {
            if let type = kind.type as? any CustomExportable.Type {
                try appendGroup(type)
            } else {
                try appendList(kind.type)
            }
        }
        add("\n}\n")
        try output(chunk)
    }

    package static func data(for source: some RecordSource, today: Day) throws -> Data {
        var data = Data()
        try write(source, today: today) { data += $0 }
        return data
    }

    package static func records(in file: URL, with json: any JSONObjectReader, at instant: Date) throws -> Records {
        var records = Records()
        try read(file, with: json, at: instant) { records.append($0) }
        return records
    }

    /// Passes the records to `handlePart` in batches. If this throws, the caller must discard all batches.
    package static func read(
        _ file: URL, with json: any JSONObjectReader, at instant: Date, part handlePart: (Records) throws -> Void
    ) throws {
        var kinds: [String: RecordKind] = [:]
        for kind in RecordKind.all {
            for name in (kind.type as? any CustomExportable.Type)?.memberNames ?? [kind.jsonName] { kinds[name] = kind }
        }
        var header: [String: Data] = [:]
        var recordError: ExportFileError?
        try json.read(file, keys: Set(kinds.keys).union(["format", "version"])) { name, offset, part in
            guard let kind = kinds[name] else {
                header[name] = part
                return
            }
            guard recordError == nil else { return }
            do {
                try handlePart(records(of: kind.type, in: part, ofMember: name, at: instant))
            } catch let error as DecodingError {
                recordError = ExportFileError(error, in: name, offset: offset)
            }
        }
        // The header may come last, and a version or format error takes precedence over a record error.
        try validateHeader(header)
        if let recordError { throw recordError }
    }

    private static func records<Record: StoredRecord>(
        of type: Record.Type, in json: Data, ofMember name: String, at instant: Date
    ) throws -> Records {
        let groupedRecords = try (type as? any CustomExportable.Type)?.records(in: json, ofMember: name, at: instant)
        let list = try groupedRecords as? [Record] ?? JSONDecoder.off().decode([Record]?.self, from: json) ?? []
        var records = Records()
        records[type] = list.filter(\.isExportable)
        return FirstRelease.markingHabits(in: records)
    }

    private static func validateHeader(_ header: [String: Data]) throws(ExportFileError) {
        func value<Value: Decodable>(_ name: String) -> Value? {
            header[name].flatMap { try? JSONDecoder().decode(Value.self, from: $0) }
        }
        guard value("format") == format else { throw .notABackup }
        guard let number: Int = value("version"), number > 0 else {
            throw .invalidRecord(location: "version", reason: "it must be a whole number, 1 or more")
        }
        guard number <= version else { throw .newerBackup(version: number) }
    }
}

extension ExportFileError {
    /// - Parameter offset: The index in the member's array of the first element of the batch.
    fileprivate init(_ error: DecodingError, in member: String, offset: Int) {
        let (location, reason) = error.explanation
        if let index = location.prefixMatch(of: /\[(\d+)\]/), let number = Int(index.1) {
            self = .invalidRecord(
                location: "\(member)[\(number + offset)]\(location[index.range.upperBound...])", reason: reason)
        } else {
            self = .invalidRecord(location: location.isEmpty ? member : "\(member).\(location)", reason: reason)
        }
    }
}
