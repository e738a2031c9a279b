import OffFoundation
import OffStorage

/// One note. A day has several while a conflicting edit from another device is unresolved.
package struct JournalEntry: Identifiable, Equatable, Sendable {
    package let day: Day
    package let note: String
    package let mood: MoodSnapshot?
    /// The conflicting edit that contains this note, or `nil` for the current note.
    package let other: OtherEdit?

    package var id: String { other?.id ?? day.description }

    /// Returns the non-empty notes from newest to oldest.
    static func all(in checkIns: [CheckInSnapshot], moods: [MoodSnapshot]) -> [JournalEntry] {
        let moods = moods.byID
        return checkIns.reversed().flatMap { checkIn in
            ([(checkIn.note, nil)] + checkIn.otherEdits.map { ($0.draft.note, $0) })
                .filter { note, _ in !note.allSatisfy(\.isWhitespace) }
                .map { JournalEntry(day: checkIn.day, note: $0, mood: moods[checkIn.day], other: $1) }
        }
    }
}

/// The notes of one month, which has at least one.
package struct JournalMonth: Identifiable, Equatable, Sendable {
    package let id: Month
    package fileprivate(set) var entries: [JournalEntry]

    /// The month and year, such as "March 2026".
    package var name: String { "\(id.name) \(id.year)" }
}

extension Sequence<JournalEntry> {
    /// The entries grouped by month, in their original order.
    package var byMonth: [JournalMonth] {
        reduce(into: []) { months, entry in
            let month = entry.day.month
            if months.last?.id != month { months.append(JournalMonth(id: month, entries: [])) }
            months[months.count - 1].entries.append(entry)
        }
    }
}
