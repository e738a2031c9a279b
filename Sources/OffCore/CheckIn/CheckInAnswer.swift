import OffRules

/// The answer to one check-in question. An edit is a list of answers, and leaves the other questions unchanged.
package enum CheckInAnswer: Hashable, Codable, Sendable {
    case adherence(PlanAdherence?)
    case measurementWrong(Bool)
    case rating(Attribute, AttributeRating?)
    case mood(Mood?)
    case urgeLevel(UrgeLevel?)
    case note(String)

    private enum CodingKeys: String, CodingKey {
        case adherence = "adherence"
        case measurementWrong = "measurementWrong"
        case rating = "rating"
        case mood = "mood"
        case urgeLevel = "urgeLevel"
        case note = "note"
    }
}

extension AttributeRating: Codable {}

extension CheckInDraft {
    package init(answers: [CheckInAnswer]) { self = CheckInDraft().with(answers) }

    /// One answer per question, including unanswered questions, in a fixed order.
    package var answers: [CheckInAnswer] {
        [.adherence(adherence), .measurementWrong(measurementWrong)]
            + Attribute.allCases.map { .rating($0, ratings[$0]) } + [.mood(mood), .urgeLevel(urgeLevel), .note(note)]
    }

    func with(_ answers: [CheckInAnswer]) -> CheckInDraft {
        answers.reduce(into: self) { draft, answer in
            switch answer {
            case .adherence(let adherence): draft.adherence = adherence
            case .measurementWrong(let isWrong): draft.measurementWrong = isWrong
            case .rating(let attribute, let rating): draft.ratings[attribute] = rating
            case .mood(let mood): draft.mood = mood
            case .urgeLevel(let level): draft.urgeLevel = level
            case .note(let note): draft.note = note
            }
        }
    }

    /// Returns this draft's answer to the same question as `other`.
    func answer(like other: CheckInAnswer) -> CheckInAnswer {
        switch other {
        case .adherence: .adherence(adherence)
        case .measurementWrong: .measurementWrong(measurementWrong)
        case .rating(let attribute, _): .rating(attribute, ratings[attribute])
        case .mood: .mood(mood)
        case .urgeLevel: .urgeLevel(urgeLevel)
        case .note: .note(note)
        }
    }

    /// Returns the answers that differ from both `original` and `requested`, which a save would overwrite.
    func answers(changedFrom original: [CheckInAnswer], andNotTo requested: [CheckInAnswer]) -> [CheckInAnswer] {
        original.map(answer(like:)).filter { !original.contains($0) && !requested.contains($0) }
    }
}
