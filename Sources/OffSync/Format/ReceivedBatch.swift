import Foundation
import OffCore
import OffStorage

/// One decoded and validated sync file that is ready to merge.
struct ReceivedBatch {
    struct IncomingRecord {
        let kind: RecordKind
        let origin: Origin
        let copy: RecordCopy
        /// The name of the device that sent the record.
        let device: String
    }

    private struct Header: Decodable {
        let format: Int

        private enum CodingKeys: String, CodingKey {
            case format = "format"
        }
    }

    /// The source file, or `nil` if the records do not come from a single file.
    var path: SyncPath?
    let device: String
    private(set) var format = SyncBatch.currentFormat
    var undone: [Origin] = []
    var incomingRecords: [IncomingRecord] = []
    /// The parts with kinds or values that only a later version of Off can decode.
    var unknown: [SyncPart] = []
    /// The legacy versions, or `nil` unless Off 1.0 wrote the file.
    var firstFormat: [FirstFormatBatch.Version]?

    init(device: String) { self.device = device }

    init(json: Data, at path: SyncPath) throws(SyncError) {
        let decoder = JSONDecoder()
        let batch = try? decoder.decode(SyncBatch.self, from: json)
        let legacyBatch = batch == nil ? try? decoder.decode(FirstFormatBatch.self, from: json) : nil
        let format = batch?.format ?? legacyBatch?.format ?? (try? decoder.decode(Header.self, from: json))?.format ?? 0
        guard format <= SyncBatch.currentFormat else { throw .newerSyncFile(file: path.description) }
        guard let device = batch?.device ?? legacyBatch?.device else {
            throw .damagedSyncFile(file: path.description, reason: "it is not laid out as a sync file")
        }
        (self.path, self.device, firstFormat) = (path, device, legacyBatch?.versions)
        self.format = format
        undone = batch?.undone.filter { $0 != .own } ?? []
        for part in batch?.parts ?? [] { add(part) }
    }

    mutating func add(_ part: SyncPart) {
        guard let kind = RecordKind.named(part.kind), kind.syncs else { return unknown.append(part) }
        let hasLocalColumns = part.fields == kind.columns
        var unknownPart = part
        unknownPart.rows = part.rows.filter { row in
            do {
                let copy =
                    try hasLocalColumns
                    ? kind.copy(of: row, isRemoved: part.removed)
                    : kind.copy(ofFields: Dictionary(zip(part.fields, row)) { $1 }, isRemoved: part.removed)
                add(copy, of: kind, from: part.origin, sentBy: device)
                return false
            } catch {
                return true
            }
        }
        if !unknownPart.rows.isEmpty { unknown.append(unknownPart) }
    }

    /// Adds `copy` unless it is a device-local setting, which a sync file must never change.
    mutating func add(_ copy: RecordCopy, of kind: RecordKind, from origin: Origin, sentBy device: String) {
        guard kind.isExportable(copy) else { return }
        incomingRecords.append(IncomingRecord(kind: kind, origin: origin, copy: copy, device: device))
    }
}
