import Foundation
import OffFoundation

/// The state of the import flow. Nothing is written before `saving`, and changes persist only if `done` follows.
package enum ImportState: Equatable, Sendable {
    case idle
    case reading(name: String, progress: Double)
    case asking(ImportQuestion, ImportDraft)
    case ready(ImportReport, ImportDraft)
    case saving(name: String, progress: Double)
    case done(ImportReport)
    case failed(TransferError)

    package var isBusy: Bool {
        switch self {
        case .reading, .saving: true
        default: false
        }
    }
}

/// A parsed file, with the user's answers so far.
package struct ImportDraft: Equatable, Sendable {
    package let name: String
    /// The parsed contents, which have no sources while an open question prevents parsing.
    let contents: ImportContents
    package internal(set) var answers: ImportAnswers

    /// The question that must be answered before the preview, if any.
    var question: ImportQuestion? {
        contents.sources.lazy.compactMap { question(about: $0.payload) }.first
    }

    private func question(about payload: ImportContents.Payload) -> ImportQuestion? {
        switch payload {
        case .moods(let entries):
            let names = MoodMerge.findUnknownNames(in: entries, answers: answers)
            return names.isEmpty ? nil : .moodLevels(names)
        case .habits(let habits) where answers.habit == nil && habits.count > 1:
            return .habit(habits)
        default:
            return nil
        }
    }
}

package enum ImportQuestion: Equatable, Sendable {
    case habit([Habit])
    /// The mood names that need a level, most used first.
    case moodLevels([String])
    /// Asks which day an ambiguous date means. The answer also applies to the file's other dates.
    case date(location: String, text: String, candidates: [Day])
    /// Asks for the time zone of a timestamp, offering the identifiers of likely zones.
    case zone(location: String, text: String, zones: [String])
    /// Which encoding a text file is in.
    case encoding(TextError)

    /// Creates the question that resolves `error`, or returns `nil` if there is none.
    init?(_ error: ImportError) {
        switch error {
        case .ambiguousDate(let location, let text, let days):
            self = .date(location: location, text: text, candidates: days)
        case .ambiguousZone(let location, let text, let zones):
            self = .zone(location: location, text: text, zones: zones)
        case .text(let error): self = .encoding(error)
        default: return nil
        }
    }

    /// The error to report if the question cannot be asked interactively.
    package var unansweredError: ImportError {
        switch self {
        case .habit(let habits): .habitNeeded(among: habits.map(\.name))
        case .moodLevels(let names): .unknownMoods(names)
        case .date(let location, let text, let days): .ambiguousDate(location: location, text: text, candidates: days)
        case .zone(let location, let text, let zones): .ambiguousZone(location: location, text: text, zones: zones)
        case .encoding(let error): .text(error)
        }
    }
}

/// The user's answers. Names are matched ignoring case and whitespace differences.
package struct ImportAnswers: Equatable, Sendable {
    package var habit: String?
    /// The days that the user selected for ambiguous dates.
    package var days: Set<Day> = []
    /// The time zone of timestamps whose zone is ambiguous.
    package var zone: TimeZone?
    /// Of text files that have no byte order mark. `nil` for UTF-8.
    package var encoding: TextEncoding?
    private var moodLevels: [String: Int] = [:]

    package init(habit: String? = nil) { self.habit = habit }

    mutating func add(_ newAnswers: ImportAnswers) {
        habit = newAnswers.habit ?? habit
        days.formUnion(newAnswers.days)
        zone = newAnswers.zone ?? zone
        encoding = newAnswers.encoding ?? encoding
        moodLevels.merge(newAnswers.moodLevels) { $1 }
    }

    /// The level of the mood `name`, from 1 (worst) to 5. Setting any other value removes the answer.
    package subscript(mood name: String) -> Int? {
        get { moodLevels[name.matchKey] }
        set { moodLevels[name.matchKey] = newValue.flatMap { MoodEntry.levels.contains($0) ? $0 : nil } }
    }
}

extension String {
    /// A key that is equal for strings that differ only in case, character width or whitespace.
    package var matchKey: String {
        precomposedStringWithCompatibilityMapping.lowercased().split(whereSeparator: \.isWhitespace).joined(
            separator: " ")
    }
}
