import Foundation
import OffStorage

/// The decrypted contents of one sync file.
struct SyncBatch: Codable, Sendable {
    static let currentFormat = 3
    /// The target file size, which is about half of nginx's default request size limit.
    static let byteTarget = 480_000

    var format = currentFormat
    let device: String
    /// The imports that were undone. Their copies are ignored from then on, regardless of arrival order.
    var undone: [Origin] = []
    var parts: [SyncPart] = []

    var count: Int { undone.count + parts.map(\.rows.count).reduce(0, +) }

    mutating func add(_ copy: RecordCopy, of kind: RecordKind, from origin: Origin) {
        let extra = copy.extra.sorted { $0.key < $1.key }
        let fields = extra.isEmpty ? kind.columns : kind.columns + extra.map(\.key)
        let partIndex = parts.lastIndex {
            $0.kind == kind.table && $0.origin == origin && $0.removed == copy.isRemoved && $0.fields == fields
        }
        if partIndex == nil {
            parts.append(SyncPart(kind: kind.table, origin: origin, removed: copy.isRemoved, fields: fields))
        }
        parts[partIndex ?? parts.count - 1].rows.append(copy.cells + extra.map(\.value))
    }

    private enum CodingKeys: String, CodingKey {
        case format = "format"
        case device = "device"
        case undone = "undone"
        case parts = "parts"
    }
}

/// The record copies of one kind and origin, as a table with shared column names.
struct SyncPart: Sendable {
    let kind: String
    let origin: Origin
    let removed: Bool
    let fields: [String]
    var rows: [[Cell]] = []
}

extension SyncPart: Codable {
    private enum CodingKeys: String, CodingKey {
        case kind = "kind"
        case origin = "origin"
        case removed = "removed"
        case fields = "fields"
        case rows = "rows"
    }

    /// A failed decode is slow, so each cell is first decoded as the type of that column in the previous row.
    init(from decoder: any Decoder) throws {
        let part = try decoder.container(keyedBy: CodingKeys.self)
        kind = try part.decode(String.self, forKey: .kind)
        origin = try part.decode(Origin.self, forKey: .origin)
        removed = try part.decode(Bool.self, forKey: .removed)
        fields = try part.decode([String].self, forKey: .fields)
        var wasText = fields.map { _ in false }
        var list = try part.nestedUnkeyedContainer(forKey: .rows)
        while !list.isAtEnd {
            var row = try list.nestedUnkeyedContainer()
            rows.append(
                try fields.indices.map { column in
                    if try row.decodeNil() { return .null }
                    if wasText[column], let text = try? row.decode(String.self) { return .text(text) }
                    let cell = try (try? row.decode(Int.self)).map(Cell.integer) ?? row.decode(Cell.self)
                    wasText[column] = String(cell: cell) != nil
                    return cell
                })
        }
    }

    func encode(to encoder: any Encoder) throws {
        var part = encoder.container(keyedBy: CodingKeys.self)
        try part.encode(kind, forKey: .kind)
        try part.encode(origin, forKey: .origin)
        try part.encode(removed, forKey: .removed)
        try part.encode(fields, forKey: .fields)
        try part.encode(rows, forKey: .rows)
    }
}

extension RecordCopy {
    /// An upper bound on the encoded size in bytes.
    var byteCount: Int {
        (cells + extra.values).reduce(3) { sum, cell in
            switch cell {
            case .null: sum + 5
            case .integer(let number): sum + (number.magnitude < 100_000 ? 7 : 17)
            case .real: sum + 25
            case .text(let text): text.utf8.reduce(sum + 3) { $0 + ($1 < 0x20 ? 6 : $1 == 0x22 || $1 == 0x5C ? 2 : 1) }
            }
        }
    }
}
