import OffApp
import OffCore
import OffFoundation

extension Command {
    static let journal = Command(
        name: "journal", summary: "Read or search your notes",
        details: """
            Shows the notes of your check-ins by month, newest first. With WORDS, it shows those that hold every word, \
            or a word that begins with it. Letter case and accents make no difference.
            """,
        operands: [Operand("WORDS", isRequired: false, isRepeatable: true)], options: [.month],
        examples: ["journal --month 2026-03", "journal long walk"]
    ) { invocation in
        let month = try invocation.value(.month, expecting: Month.expectedText) { Month($0) }
        let journal = try invocation.managers(for: [.journal]).journal
        let query = invocation.operands.joined(separator: " ").trimmed
        let matches = query.isEmpty ? journal.entries : await journal.search(query)
        try journal.error.throwIfPresent()
        let entries = matches.filter { month == nil || $0.day.month == month }

        try invocation.console.report(["notes": entries.map(NoteReport.init)]) {
            guard !journal.months.isEmpty else { return "No notes yet. Add one with 'off check-in --note'." }
            return entries.isEmpty
                ? "No notes found." : entries.byMonth.map(invocation.console.text).joined(separator: "\n\n")
        }
    }
}

private struct NoteReport: Encodable {
    let day: Day
    let note: String
    let mood: Double?
    let isOther: Bool

    init(_ entry: JournalEntry) {
        (day, note, mood, isOther) = (entry.day, entry.note, entry.mood?.value, entry.other != nil)
    }

    private enum CodingKeys: String, CodingKey {
        case day = "day"
        case note = "note"
        case mood = "mood"
        case isOther = "isOther"
    }
}

extension Console {
    /// Formats the notes of `month`. Note lines are indented so that they cannot be mistaken for headings.
    fileprivate func text(of month: JournalMonth) -> String {
        let notes = month.entries.map { entry in
            let annotation =
                entry.other == nil ? entry.mood?.nearestLevel.map { "Mood: \($0.name.lowercased())" } : "Also saved"
            let heading = [entry.day.longName, annotation].compactMap(\.self).joined(separator: " · ")
            let lines = entry.note.trimmed.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
            return ([styled(heading, .dim)] + lines.map { "  \($0)" }).joined(separator: "\n")
        }
        return ([styled(month.name, .bold)] + notes).joined(separator: "\n\n")
    }
}

extension Option {
    fileprivate static let month = Option("month", "MONTH", help: "Only one month, such as 2026-03")
}
