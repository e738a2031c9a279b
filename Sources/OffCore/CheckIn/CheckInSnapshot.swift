import Foundation
import OffFoundation
import OffStorage

/// Whether the user kept the plan.
package enum PlanAdherence: String, CaseIterable, Codable, SQLRepresentable, Sendable {
    case yes = "yes"
    case partly = "partly"
    case no = "no"
}

/// The answers of a check-in. All are optional until it is saved.
package struct CheckInDraft: Hashable, Sendable {
    package static let noteLimit = 2000

    package var adherence: PlanAdherence?
    /// Whether the user reports that the usage measured on this day is too high or is someone else's.
    package var measurementWrong: Bool
    package var ratings: Ratings
    /// The mood is stored in a separate record, so it is `nil` in the draft of a `CheckInSnapshot`.
    package var mood: Mood?
    package var urgeLevel: UrgeLevel?
    package var note: String

    package init(
        adherence: PlanAdherence? = nil, measurementWrong: Bool = false, ratings: Ratings = Ratings(),
        mood: Mood? = nil, urgeLevel: UrgeLevel? = nil, note: String = ""
    ) {
        self.adherence = adherence
        self.measurementWrong = measurementWrong
        self.ratings = ratings
        self.mood = mood
        self.urgeLevel = urgeLevel
        self.note = note
    }

    /// Whether the draft has any answer that is stored in a `CheckInSnapshot`.
    var needsRecord: Bool {
        adherence != nil || measurementWrong || !ratings.isEmpty || urgeLevel != nil || !note.trimmed.isEmpty
    }

    func validate() throws(CheckInError) {
        guard note.fits(characterLimit: Self.noteLimit) else { throw .noteTooLong(length: note.count) }
        guard needsRecord else { throw .emptyCheckIn() }
    }
}

/// The check-in of one day, identified by `day`.
package struct CheckInSnapshot: Identifiable, Hashable, Sendable {
    package let day: Day
    /// The answers in editable form.
    package let draft: CheckInDraft
    package let updatedAt: Date
    /// The tracker that the check-in was imported from. An edit resets it to `nil`.
    package var source: String?
    var history: FieldHistory?

    package init(_ draft: CheckInDraft, day: Day, updatedAt: Date) {
        var draft = draft
        draft.mood = nil
        self.day = day
        self.draft = draft
        self.updatedAt = updatedAt
    }

    package var id: Day { day }
    package var adherence: PlanAdherence? { draft.adherence }
    package var measurementWrong: Bool { draft.measurementWrong }
    package var ratings: Ratings { draft.ratings }
    package var urgeLevel: UrgeLevel? { draft.urgeLevel }
    package var note: String { draft.note }
    /// Whether the check-in was created by a bulk confirmation, which makes it editable at any age.
    package var wasConfirmed: Bool {
        let confirmation = FieldHistory.Entry(
            field: "adherence", value: .text("yes"), at: Date(beforeAnyCheckInOn: day))
        return history?.since ?? updatedAt == confirmation.at || history?.replaced.contains(confirmation.id) == true
    }
}

extension CheckInSnapshot: Codable {
    private enum CodingKeys: String, CodingKey {
        case day = "day"
        case adherence = "adherence"
        case measurementWrong = "measurementWrong"
        case ratings = "ratings"
        case urgeLevel = "urgeLevel"
        case note = "note"
        case updatedAt = "updatedAt"
        case source = "source"
        case history = "history"
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        day = try fields.decode(Day.self, forKey: .day)
        updatedAt = try fields.decode(Date.self, forKey: .updatedAt)
        draft = CheckInDraft(
            adherence: try fields.decodeIfPresent(PlanAdherence.self, forKey: .adherence),
            measurementWrong: try fields.decodeIfPresent(Bool.self, forKey: .measurementWrong) ?? false,
            ratings: try fields.decodeIfPresent(Ratings.self, forKey: .ratings) ?? Ratings(),
            urgeLevel: try fields.decodeIfPresent(UrgeLevel.self, forKey: .urgeLevel),
            note: try fields.decodeIfPresent(String.self, forKey: .note) ?? "")
        source = try fields.decodeIfPresent(String.self, forKey: .source)
        history = try fields.decodeIfPresent(FieldHistory.self, forKey: .history)
        try decoder.validating(draft.validate)
        _ = try decoder.validating(readOtherEdits)
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(day, forKey: .day)
        try fields.encodeIfPresent(adherence, forKey: .adherence)
        if measurementWrong { try fields.encode(true, forKey: .measurementWrong) }
        try fields.encode(ratings, forKey: .ratings)
        try fields.encodeIfPresent(urgeLevel, forKey: .urgeLevel)
        try fields.encode(note, forKey: .note)
        try fields.encode(updatedAt, forKey: .updatedAt)
        try fields.encodeIfPresent(source, forKey: .source)
        try fields.encodeIfPresent(history, forKey: .history)
    }
}
