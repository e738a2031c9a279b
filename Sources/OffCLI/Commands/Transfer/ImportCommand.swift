import Foundation
import OffApp
import OffCore
import OffFoundation
import OffRules
import OffTransfer

extension Command {
    static let `import` = Command(
        name: "import", summary: "Add a backup, or your history from another app",
        details: """
            Reads Off's backup; Chromium, Firefox and Safari history; TikTok, YouTube and Instagram exports; \
            ActivityWatch; Daylio; and Loop Habit Tracker. The format is recognised by content. FILE may be a ZIP, a \
            tar archive or an unpacked folder, and is never changed. All the exports in it are imported together.

            An import is all or nothing, and adds nothing the second time. 'off imports undo' takes it back.
            """,
        operands: [Operand("FILE", .file)], options: [.dryRun, .habit, .mood, .ambiguousDate, .timeZone, .encoding],
        examples: [
            "import takeout.zip --dry-run", "import daylio.csv --mood tired=2 --mood 'on top=5'",
            "import loop.zip --habit 'No scrolling'", "import watch-history.html --zone Asia/Kolkata",
        ]
    ) { invocation in
        let answers = try invocation.parseImportAnswers()
        let managers = try invocation.managers(for: [.imports])
        let (transfer, now) = (managers.transfer, managers.clock.now)
        let path = invocation.operands[0] == "-" ? "/dev/stdin" : invocation.operands[0]
        await transfer.read(ImportFile(URL(filePath: path).absoluteURL), answers: answers, at: now)
        if !invocation.has(.dryRun) { await transfer.confirm(at: now) }

        switch transfer.state {
        case .ready(let report, _), .done(let report):
            try invocation.console.report(ImportOutput(report)) {
                text(for: report, isDone: !invocation.has(.dryRun), on: invocation.console)
            }
        case .asking(let question, _): throw question.unansweredError
        case .failed(let error): throw error
        case .idle, .reading, .saving: throw CancellationError()
        }
    }

    private static func text(for report: ImportReport, isDone: Bool, on console: Console) -> String {
        var lines = [[report.formatsDescription, report.daysText].compactMap(\.self).joined(separator: ", ")]
        if let totals = report.use?.totals {
            lines.append(
                console.formatTable(
                    totals.map { ($0.app.name, $0.minutes.durationText + ($0.isEstimated ? ", estimated" : "")) }))
        }
        lines += report.skipped.map {
            "Left out \($0.location): \($0.reason)\($0.reason.hasSuffix(".") ? "" : ".")".singleLine
        }
        lines += report.notes.map(\.singleLine)
        lines.append(report.summary(isDone: isDone).singleLine)
        if !isDone { lines.append("This was a dry run, so nothing was changed.") }
        return lines.joined(separator: "\n")
    }
}

private struct ImportOutput: Encodable {
    let format: ImportFormat?
    let formats: [ImportFormat]?
    let added, updated, unchanged: Int
    let skipped: [SkippedRow]
    let notes: [String]?
    let noChangesReason: String?

    init(_ report: ImportReport) {
        (format, skipped) = (report.formats.first, report.skipped)
        formats = report.formats.count > 1 ? report.formats : nil
        (notes, noChangesReason) = (report.notes.isEmpty ? nil : report.notes, report.noChangesReason)
        (added, updated, unchanged) = (report.added, report.updated, report.unchanged)
    }

    private enum CodingKeys: String, CodingKey {
        case format = "format"
        case formats = "formats"
        case added = "added"
        case updated = "updated"
        case unchanged = "unchanged"
        case skipped = "skipped"
        case notes = "notes"
        case noChangesReason = "whyNothing"
    }
}

extension Invocation {
    fileprivate func parseImportAnswers() throws(ArgumentError) -> ImportAnswers {
        var answers = ImportAnswers(habit: text(.habit))
        answers.encoding = try getEncoding()
        for pair in texts(.mood) {
            // The pair is split at the last equals sign, because a mood name may contain one.
            guard let separatorIndex = pair.lastIndex(of: "="), separatorIndex > pair.startIndex,
                let level = Int(String(pair[separatorIndex...].dropFirst()).trimmed), MoodEntry.levels.contains(level)
            else { throw ArgumentError("--mood takes NAME=LEVEL, with a level from 1 (worst) to 5, not '\(pair)'.") }
            answers[mood: String(pair[..<separatorIndex])] = level
        }
        for text in texts(.ambiguousDate) {
            guard let day = Day(text) else { throw ArgumentError("--date takes \(Day.expectedText), not '\(text)'.") }
            answers.days.insert(day)
        }
        if let name = text(.timeZone) {
            answers.zone = TimeZone(identifier: name)
            // Abbreviations are rejected because they are ambiguous.
            guard answers.zone != nil, name.contains("/") || name.hasPrefix("UTC") || name.hasPrefix("GMT") else {
                throw ArgumentError("--zone takes a time zone such as Europe/Berlin or UTC, not '\(name)'.")
            }
        }
        return answers
    }
}

extension Option {
    fileprivate static let dryRun = Option("dry-run", help: "Say what would change, and change nothing")
    fileprivate static let habit = Option("habit", "NAME", help: "Which of Loop's habits to bring")
    fileprivate static let ambiguousDate = Option(
        "date", "DAY", isRepeatable: true, help: "What the ambiguous date that Off asked about means")
    fileprivate static let timeZone = Option("zone", "ZONE", help: "The time zone of times that leave theirs in doubt")
    fileprivate static let mood = Option(
        "mood", "NAME=LEVEL", isRepeatable: true, help: "The level of one of your Daylio moods, from 1 (worst) to 5")
}
