import OffCore
import OffFoundation
import OffStorage
import OffTransfer

/// Reads Loop Habit Tracker's database backup.
struct LoopDatabaseReader: FormatReader {
    let format = ImportFormat.loop
    let emptyReason = "this Loop backup has no habits"

    func shouldExtract(_ entry: ArchiveEntry) -> Bool { entry.kind == .database && entry.name.contains("loop") }

    func canRead(_ file: SourceFile) -> Bool { file.hasTables("habits", "repetitions") }

    /// Reads only the newest backup. Loop's file names contain the date, so it sorts last.
    func read(_ files: [SourceFile], in context: ImportContext) throws -> ImportContents.Payload {
        guard let newestFile = files.max(by: { $0.path < $1.path }) else { return .habits([]) }
        if files.count > 1 {
            context.addNote("Of Loop's \(files.count) backups, only the newest was read: \(newestFile.path).")
        }
        context.beginFile(newestFile)
        let backup = try newestFile.requireDatabase()
        let optionalColumns = try ["freq_num", "freq_den", "type", "target_value", "target_type"].map {
            try backup.column($0, of: "habits")
        }
        let habitQuota = Quota(ImportLimit.habits, "habits")
        var habits: [Int: LoopHabit] = [:]
        try backup.scanRows(
            "id, name, " + optionalColumns.joined(separator: ", "), from: "habits", progressRange: 0...0.1, in: context
        ) {
            row in
            try habitQuota.consume()
            var habit = LoopHabit(name: try row.value(1))
            habit.frequency = try (row.optional(2) ?? 1, row.optional(3) ?? 1)
            habit.isNumeric = try row.value(4)
            if let amount: Double = try row.optional(5), habit.isNumeric { habit.target = (amount, try row.value(6)) }
            habits[try row.value(0)] = habit
        }

        // In schemas without a `value` column, every row means done.
        let value = try backup.column("value", of: "repetitions", or: "\(LoopHabit.Code.done.rawValue)")
        try backup.scanRows("id, habit, timestamp, \(value)", from: "repetitions", progressRange: 0.1...1, in: context)
        { row in
            let (id, habit, timestamp, value): (Int, Int, Double, Int) =
                try (row.value(0), row.value(1), row.value(2), row.value(3))
            try context.entries.consume()
            guard habits[habit] != nil else {
                return context.skipRow("repetition \(id)", because: "its habit is missing")
            }
            guard let midnight = context.validateTime(seconds: timestamp / 1000, at: "repetition \(id)") else { return }
            // The timestamp is midnight in UTC, regardless of the user's time zone.
            habits[habit]?.values[Day(number: midnight / 86_400_000)] = value
        }
        for id in habits.keys {
            let storedCount = habits[id]?.values.count ?? 0
            habits[id]?.addDaysNotDue()
            try context.entries.consume((habits[id]?.values.count ?? 0) - storedCount)
        }
        return LoopHabit.makePayload(habits.sorted { $0.key < $1.key }.map(\.value))
    }
}
