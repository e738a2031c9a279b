import OffCore
import OffFoundation
import OffTransfer

/// Reads Loop Habit Tracker's CSV export: `Habits.csv` and a numbered directory per habit. The combined
/// `Checkmarks.csv` is ignored, because several Loop versions write it incorrectly.
struct LoopCSVReader: FormatReader {
    let format = ImportFormat.loop
    let emptyReason = "this Loop export has no habits"

    func shouldExtract(_ entry: ArchiveEntry) -> Bool {
        entry.name == "habits.csv" || Self.parsePosition(of: entry) != nil
    }

    func canRead(_ file: SourceFile) -> Bool { file.isFromArchive && shouldExtract(file.entry) }

    func read(_ files: [SourceFile], in context: ImportContext) throws -> ImportContents.Payload {
        guard let habitsFile = files.first(where: { $0.entry.name == "habits.csv" }) else {
            throw ImportError.damagedFile(detail: "Loop's Habits.csv is missing")
        }
        let sheet = try CSVSheet(habitsFile, in: context) { $0.contains("position") && $0.contains("name") }
        guard sheet.hasHeader else { throw ImportError.headerMissing }
        // Only one export is allowed, because directory numbers repeat across exports and would mix up the habits.
        try Quota(1, "Loop export").consume(files.count { $0.entry.name == "habits.csv" })
        var checkmarks: [Int: SourceFile] = [:]
        for file in files { if let position = Self.parsePosition(of: file.entry) { checkmarks[position] = file } }

        var habits: [LoopHabit] = []
        for row in sheet.rows {
            guard
                let file = Self.parseInteger(row[sheet.column("position")]).flatMap({
                    checkmarks.removeValue(forKey: $0)
                })
            else {
                context.beginFile(habitsFile)
                context.skipRow("row \(row.number)", because: "no habit's folder has its position")
                continue
            }
            var habit = LoopHabit(name: row[sheet.column("name")])
            let interval = row[sheet.column("frequencydenominator", "interval")]
            guard let days = interval.isEmpty ? 1 : Self.parseInteger(interval) else {
                context.beginFile(habitsFile)
                context.skipRow("row \(row.number)", because: "\(interval.quoted) is not a number of days")
                continue
            }
            habit.frequency.days = days
            habit.isNumeric = row[sheet.column("type")].lowercased() == "numerical"
            if let amount = Double(row[sheet.column("targetvalue")].matchKey.replacing(",", with: ".")), amount.isFinite
            {
                habit.target = (amount, row[sheet.column("targettype")].lowercased() == "at_most")
            }
            context.beginFile(file)
            habit.values = try readValues(in: file, context: context)
            habits.append(habit)
        }
        return LoopHabit.makePayload(habits)
    }

    /// Before Loop 2.3.1 the file has no header, and the values are numeric codes.
    private func readValues(in file: SourceFile, context: ImportContext) throws -> [Day: Int] {
        let sheet = try CSVSheet(file, in: context) { $0.contains("date") && $0.contains("value") }
        let (dateColumn, valueColumn) = (sheet.column("date") ?? 0, sheet.column("value") ?? 1)
        let days = try ParsedDate.resolveDays(
            in: sheet.rows.map { ($0.number, ParsedDate($0[dateColumn])) }, selectedDays: context.answers.days)
        var values: [Day: Int] = [:]
        for (row, day) in zip(sheet.rows, days) {
            let text = row[valueColumn].matchKey
            let value =
                LoopHabit.Code.allCases.first { $0.exportedName == text }?.rawValue
                ?? Self.parseInteger(text)
            if let day, let value {
                values[day] = value
            } else {
                let skipReason =
                    day == nil
                    ? "\(row[dateColumn].quoted) is not a date"
                    : "\(row[valueColumn].quoted) is not one of Loop's values"
                context.skipRow("row \(row.number)", because: skipReason)
            }
        }
        return values
    }

    /// Parses an integer, including spreadsheet formats such as `7.0` and digit grouping. Loop writes no fractions
    /// here.
    private static func parseInteger(_ text: String) -> Int? {
        if let value = Int(text) { return value }
        let text = text.matchKey
        let isGrouped = text.wholeMatch(of: /[1-9]\d{0,2}([,.' ]\d{3})+/) != nil
        return Double(isGrouped ? text.filter(\.isNumber) : text.replacing(",", with: ".")).flatMap { Int(exactly: $0) }
    }

    /// Returns the habit position in the path, such as 2 for `002 Wake up early/Checkmarks.csv`.
    private static func parsePosition(of entry: ArchiveEntry) -> Int? {
        guard entry.name == "checkmarks.csv" else { return nil }
        let digits = entry.path.split { $0 == "/" || $0 == "\\" }.dropLast().last?.prefix { $0.isNumber }
        return digits.flatMap { $0.count == 3 ? Int($0) : nil }
    }
}
