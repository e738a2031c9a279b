/// The unsaved edits in one day's form. Unedited answers follow the saved check-in.
struct CheckInChanges: Equatable, Codable, Sendable {
    private struct Change: Equatable, Codable {
        let seen: CheckInAnswer
        let requested: CheckInAnswer

        private enum CodingKeys: String, CodingKey {
            case seen = "seen"
            case requested = "wanted"
        }
    }

    private var changes: [Change] = []

    var isEmpty: Bool { changes.isEmpty }
    var requested: [CheckInAnswer] { changes.map(\.requested) }
    /// The value of each edited answer before the user began to edit it.
    var seen: [CheckInAnswer] { changes.map(\.seen) }

    /// - Parameter displayed: The saved check-in as it was last displayed to the user.
    mutating func record(_ draft: CheckInDraft, saved: CheckInDraft, displayed: CheckInDraft) {
        for (old, new) in zip(saved.with(requested).answers, draft.answers) where old != new {
            let earlier = changes.firstIndex { $0.requested == old }.map { changes.remove(at: $0) }
            let seen = earlier?.seen ?? displayed.answer(like: new)
            if new != seen && new != saved.answer(like: new) { changes.append(Change(seen: seen, requested: new)) }
        }
    }

    private enum CodingKeys: String, CodingKey {
        case changes = "changes"
    }
}
