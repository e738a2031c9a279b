import Foundation
import OffFoundation
import OffStorage

/// Another device's conflicting values for fields that a later save also set. It is kept until the user resolves it.
package struct OtherEdit: Identifiable, Hashable, Sendable {
    package let day: Day
    package let at: Date
    /// Only the answers that differ from the current ones.
    package let draft: CheckInDraft
    /// The complete check-in with this edit applied.
    package let fullDraft: CheckInDraft
    fileprivate let entries: [FieldHistory.Entry]

    package var id: String { "\(day)-\(entries.first?.id ?? "")" }
}

extension CheckInSnapshot {
    /// The conflicting edits, sorted from newest to oldest.
    package var otherEdits: [OtherEdit] { (try? readOtherEdits()) ?? [] }

    /// Applies `draft`. Unchanged fields keep their history, so concurrent edits of those fields still merge.
    package func edited(to draft: CheckInDraft, at instant: Date) -> CheckInSnapshot {
        let next = CheckInSnapshot(draft, day: day, updatedAt: instant.timestamp(after: updatedAt))
        return (try? CheckInSnapshot(Self.kind.superseding(copy, with: next.copy))) ?? next
    }

    /// Replaces the current answers with those of `other`.
    package func keeping(_ other: OtherEdit, at instant: Date) -> CheckInSnapshot {
        guard let other = otherEdits.first(where: { $0.id == other.id }) else { return self }
        return removing(other, at: instant).edited(to: other.fullDraft, at: instant)
    }

    package func removing(_ other: OtherEdit, at instant: Date) -> CheckInSnapshot {
        guard let other = otherEdits.first(where: { $0.id == other.id }) else { return self }
        let resolved = try? FieldMerge(Self.kind)?.removing(
            from: copy, at: instant.timestamp(after: updatedAt).milliseconds
        ) {
            entry in other.entries.contains { $0.field == entry.field && $0.value == entry.value }
        }
        return resolved.flatMap { try? CheckInSnapshot($0) } ?? self
    }

    func readOtherEdits() throws -> [OtherEdit] {
        guard let others = history?.others, !others.isEmpty else { return [] }
        let currentFields = Self.kind.fields(of: try copy)
        let emptyFields = Self.kind.fields(of: try CheckInSnapshot(CheckInDraft(), day: day, updatedAt: updatedAt).copy)
        var edits: [[FieldHistory.Entry]] = []
        var seenValues: Set<[Cell]> = []
        for entry in others.reversed() where currentFields[entry.field].map({ $0 != entry.value }) == true {
            guard seenValues.insert([.text(entry.field), entry.value]).inserted else { continue }
            // Entries for the same field with equal timestamps come from different devices, so they are separate edits.
            let edit = edits.firstIndex { $0[0].at == entry.at && !$0.contains { $0.field == entry.field } }
            if let edit { edits[edit].append(entry) } else { edits.append([entry]) }
        }
        return try edits.map { entries in
            func draft(over fields: [String: Cell]) throws -> CheckInDraft {
                let fields = fields.merging(entries.map { ($0.field, $0.value) }) { _, other in other }
                return try CheckInSnapshot(Self.kind.copy(ofFields: fields)).draft
            }
            return try OtherEdit(
                day: day, at: entries[0].at, draft: draft(over: emptyFields), fullDraft: draft(over: currentFields),
                entries: entries)
        }
    }
}
