import OffCore
import OffFoundation
import OffTransfer

/// Reads all layouts of Daylio's CSV export, which has mood names but no levels.
struct DaylioCSVReader: FormatReader {
    /// Daylio's five default moods in each supported language, from worst to best.
    private static let defaultMoods = [
        ["awful", "bad", "meh", "good", "rad"],
        ["horrible", "mauvais", "mouais", "bien", "super"],
        ["malissimo", "male", "così così", "bene", "alla grande"],
    ]

    let format = ImportFormat.daylio
    let emptyReason = "this Daylio diary has no entries"

    func shouldExtract(_ entry: ArchiveEntry) -> Bool {
        entry.kind == .other
            && (entry.headContains("date", "mood", "weekday")
                || (entry.name.hasSuffix(".csv") && !Self.inferColumns(of: entry).isEmpty))
    }

    func canRead(_ file: SourceFile) -> Bool {
        file.entry.kind == .other
            && (file.entry.headContains("date", "mood") || !Self.inferColumns(of: file.entry).isEmpty)
    }

    /// Returns the column names if the header row is missing, and otherwise an empty array. All layouts share these
    /// columns.
    private static func inferColumns(of entry: ArchiveEntry) -> [String] {
        let cells = CSVSheet.splitFirstRow(of: entry)
        guard cells.count >= 6, cells[3].numbers.count >= 2, ParsedTime(cells[3]) != nil, !cells[0].numbers.isEmpty,
            !CalendarSymbols.weekdays(named: cells[2]).isEmpty
        else { return [] }
        return [cells[0].count == 4 ? "year" : "fulldate", "date", "weekday", "time", "mood"]
    }

    func read(_ files: [SourceFile], in context: ImportContext) throws -> ImportContents.Payload {
        let entries = try files.flatMap { file in
            context.beginFile(file)
            return try self.readEntries(in: file, context: context)
        }
        // An export has one language. In an English export, "super" is a custom mood of unknown level.
        let names = Set(entries.map(\.name.matchKey))
        try Quota(ImportLimit.moods, "different moods").consume(names.count)
        let defaultNames = Self.defaultMoods.max { names.intersection($0).count < names.intersection($1).count } ?? []
        let isLanguageCertain = defaultNames == Self.defaultMoods.first || names.intersection(defaultNames).count > 1
        return .moods(
            entries.map { entry in
                let level = isLanguageCertain ? defaultNames.firstIndex(of: entry.name.matchKey).map { $0 + 1 } : nil
                return MoodEntry(date: entry.date, time: entry.time, name: entry.name, level: level)
            })
    }

    private func readEntries(in file: SourceFile, context: ImportContext) throws -> [MoodEntry] {
        let sheet = try CSVSheet(file, in: context, assuming: Self.inferColumns(of: file.entry)) {
            $0.contains("mood") && ($0.contains("fulldate") || $0.contains("date"))
                && ($0.contains("weekday") || $0.contains("activities") || $0.contains("fulldate"))
        }
        guard sheet.hasHeader else { throw ImportError.unknownFormat }
        let (dateColumn, timeColumn, moodColumn) = (
            sheet.column("fulldate", "date"), sheet.column("time"), sheet.column("mood")
        )
        let days = try ParsedDate.resolveDays(
            in: sheet.rows.map { ($0.number, parseDate(of: $0, in: sheet)) }, selectedDays: context.answers.days)

        return zip(sheet.rows, days).compactMap { row, day in
            let time = ParsedTime(row[timeColumn])?.clock
            let skipReason: String
            if let day, time != nil || row[timeColumn].isEmpty, !row[moodColumn].isEmpty {
                return MoodEntry(date: day, time: time, name: row[moodColumn], level: nil)
            } else if day == nil {
                skipReason = row[dateColumn].isEmpty ? "it has no date" : "\(row[dateColumn].quoted) is not a date"
            } else {
                skipReason = row[moodColumn].isEmpty ? "it has no mood" : "\(row[timeColumn].quoted) is not a time"
            }
            context.skipRow("row \(row.number)", because: skipReason)
            return nil
        }
    }

    /// The oldest layout has a year and a localized date. An ambiguous date is resolved using the row's other cells.
    private func parseDate(of row: CSVSheet.Row, in sheet: CSVSheet) -> ParsedDate {
        var date = ParsedDate(row[sheet.column("fulldate", "date")], year: row[sheet.column("year")].numbers.first)
        guard date.isAmbiguous else { return date }
        date.narrow { ParsedDate(row[sheet.column("date")], year: $0.month.year).days.contains($0) }
        date.narrow { CalendarSymbols.weekdays(named: row[sheet.column("weekday")]).contains($0.weekday) }
        return date
    }
}
