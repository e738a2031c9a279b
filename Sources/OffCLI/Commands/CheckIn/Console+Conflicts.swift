import OffCore

extension Console {
    private static let maximumConflictRows = 5

    /// Formats the conflicting edits of `checkIns`, latest Day first. Returns an empty string if there are none.
    func formatConflicts(of checkIns: [CheckInSnapshot]) -> String {
        let edits = checkIns.reversed().flatMap(\.otherEdits)
        guard !edits.isEmpty else { return "" }
        let rows = edits.prefix(Self.maximumConflictRows).map { other in
            let note = other.draft.note.split(whereSeparator: \.isNewline).joined(separator: " ")
            let parts = [other.draft.answerSummary, note.isEmpty ? "" : "Note: \(note)"].filter { !$0.isEmpty }
            return (label: "\(other.day)", value: parts.joined(separator: " · "))
        }
        let totalLine = edits.count > rows.count ? "\nThere are \(edits.count) in all." : ""
        return
            "Two devices saved different answers. Open the day in Off to use or remove the other one:\n\(formatTable(rows))\(totalLine)"
    }
}
