import Foundation
import OffFoundation

/// The merge metadata of a record that merges by field. A record that was saved only once has none.
package struct FieldHistory: Hashable, Codable, Sendable {
    /// One write of `value` to `field`.
    package struct Entry: Hashable, Comparable, Codable, Sendable {
        package let field: String
        package let value: Cell
        package let at: Date

        package init(field: String, value: Cell, at: Date) {
            self.field = field
            self.value = value
            self.at = at
        }

        /// A 64-bit FNV-1a hash, which identifies a replaced value without storing it.
        package var id: String {
            let text = String(cell: value) ?? Double(cell: value).map { "\($0)" } ?? ""
            let hash = "\(field) \(at.milliseconds) \(text)".utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) {
                ($0 ^ UInt64($1)) &* 0x100_0000_01B3
            }
            return String(hash, radix: 36)
        }

        package static func < (lhs: Entry, rhs: Entry) -> Bool {
            (lhs.at, lhs.field, lhs.value) < (rhs.at, rhs.field, rhs.value)
        }

        private enum CodingKeys: String, CodingKey {
            case field = "field"
            case value = "value"
            case at = "at"
        }
    }

    /// The modification time of every field that is not in `changed`.
    package var since: Date
    var changed: [String: Date]
    /// Conflicting values that lost to a later, concurrent write.
    package internal(set) var others: [Entry]
    /// The ids of the entries that a later write replaced or removed.
    package var replaced: [String]

    private enum CodingKeys: String, CodingKey {
        case since = "since"
        case changed = "changed"
        case others = "others"
        case replaced = "replaced"
    }
}

/// Implements `MergeRule.byField`. A record is a set of entries minus the replaced ones, so a merge is two unions.
package struct FieldMerge {
    private struct State {
        var entries: Set<FieldHistory.Entry>
        var replaced: Set<String>
    }

    private let kind: RecordKind
    private let blanks: [String: Cell]
    private let history: Int
    private let source: Int

    /// Returns `nil` if the merge rule of `kind` is not `byField`.
    package init?(_ kind: RecordKind) {
        guard case .byField(let blanks) = kind.rule, let history = kind.columns.firstIndex(of: "history"),
            let source = kind.columns.firstIndex(of: "source")
        else { return nil }
        (self.kind, self.blanks, self.history, self.source) = (kind, blanks, history, source)
    }

    func merge(_ lhs: RecordCopy, _ rhs: RecordCopy) -> RecordCopy {
        let (local, remote) = (state(of: lhs), state(of: rhs))
        let union = State(entries: local.entries.union(remote.entries), replaced: local.replaced.union(remote.replaced))
        return copy(of: union, from: lhs, and: rhs, timestamp: max(lhs.timestamp, rhs.timestamp))
    }

    /// Updates only the fields that differ, so the others retain their timestamps and conflicting values.
    func superseding(_ old: RecordCopy, with new: RecordCopy) -> RecordCopy {
        let (before, after, timestamp) = (
            fieldValues(of: old), fieldValues(of: new), max(new.timestamp, old.timestamp + 1)
        )
        var state = state(of: old)
        state.replaced.formUnion(self.state(of: new).replaced)
        for field in Set(before.keys).union(after.keys) where before[field] != after[field] {
            let replacedEntries = state.entries.filter { $0.field == field && $0.value == before[field] }
            state.replaced.formUnion(replacedEntries.map(\.id))
            guard let value = after[field] else { continue }
            state.entries.insert(.init(field: field, value: value, at: Date(milliseconds: timestamp)))
        }
        return copy(of: state, from: old, and: new, timestamp: timestamp)
    }

    func removal(of old: RecordCopy) -> RecordCopy { removing(from: old, at: old.timestamp + 1) { _ in true } }

    package func removing(from old: RecordCopy, at timestamp: Int, where shouldRemove: (FieldHistory.Entry) -> Bool)
        -> RecordCopy
    {
        var state = state(of: old)
        state.replaced.formUnion(state.entries.filter(shouldRemove).map(\.id))
        return copy(of: state, from: old, and: old, timestamp: timestamp)
    }

    /// Merges `new` as a full replacement of `old`, marking every other entry of `old` as replaced.
    package func overwriting(_ old: RecordCopy, with new: RecordCopy) -> RecordCopy {
        let newEntries = state(of: new).entries
        return merge(removing(from: old, at: min(old.timestamp, new.timestamp)) { !newEntries.contains($0) }, new)
    }

    private func isMergedColumn(_ column: Int) -> Bool {
        !kind.keyColumns.contains(column) && ![kind.timestampColumn, history, source].contains(column)
    }

    private func fieldValues(of copy: RecordCopy) -> [String: Cell] {
        var fieldValues = copy.extra
        for (column, name) in kind.columns.enumerated() where isMergedColumn(column) {
            if copy.cells[column] != blanks[name] ?? .null { fieldValues[name] = copy.cells[column] }
        }
        return fieldValues
    }

    private func state(of copy: RecordCopy) -> State {
        let fieldHistory = JSONColumn<FieldHistory>(cell: copy.cells[history])?.value
        let since = fieldHistory?.since ?? Date(milliseconds: copy.timestamp)
        let currentEntries = fieldValues(of: copy).map {
            FieldHistory.Entry(field: $0, value: $1, at: fieldHistory?.changed[$0] ?? since)
        }
        return State(
            entries: Set(currentEntries + (fieldHistory?.others ?? [])), replaced: Set(fieldHistory?.replaced ?? []))
    }

    /// Serializes `state` deterministically. The copy is a tombstone if no entry remains.
    private func copy(of state: State, from lhs: RecordCopy, and rhs: RecordCopy, timestamp: Int) -> RecordCopy {
        let entries = state.entries.filter { !state.replaced.contains($0.id) }.sorted()
        let latest = Dictionary(entries.map { ($0.field, $0) }) { _, later in later }
        let since = latest.values.map(\.at).min() ?? Date(milliseconds: timestamp)
        let fieldHistory = FieldHistory(
            since: since, changed: latest.mapValues(\.at).filter { $0.value != since },
            others: entries.filter { latest[$0.field] != $0 }, replaced: state.replaced.sorted())
        let hasNoHistory =
            fieldHistory == FieldHistory(since: Date(milliseconds: timestamp), changed: [:], others: [], replaced: [])

        var copy = RecordCopy(
            cells: lhs.cells, timestamp: timestamp, isRemoved: entries.isEmpty, extra: latest.mapValues(\.value))
        for (column, name) in kind.columns.enumerated() where isMergedColumn(column) {
            copy.cells[column] = copy.extra.removeValue(forKey: name) ?? blanks[name] ?? .null
        }
        copy.cells[kind.timestampColumn] = .integer(timestamp)
        copy.cells[history] = hasNoHistory ? .null : Cell(try? JSONColumn(fieldHistory))
        copy.cells[source] = lhs.cells[source] == rhs.cells[source] ? lhs.cells[source] : .null
        return copy
    }
}
