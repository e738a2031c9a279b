import Foundation
import OffCore
import OffFoundation
import OffStorage

/// Creates one mood per day from the mean level of its entries. A mood that was entered in Off is not overwritten.
struct MoodMerge {
    let entries: [MoodEntry]
    let source: ImportFormat
    let answers: ImportAnswers
    let now: Moment

    /// Returns the mood names that have no level in the file or in `answers`, most frequent first.
    static func findUnknownNames(in entries: [MoodEntry], answers: ImportAnswers) -> [String] {
        let unknownEntries = entries.filter { $0.level == nil && answers[mood: $0.name] == nil }
        return Dictionary(grouping: unknownEntries, by: \.name.matchKey)
            .sorted { ($1.value.count, $0.key) < ($0.value.count, $1.key) }
            .compactMap { $0.value.first?.name }
    }

    func add(to existing: [MoodSnapshot], in merge: inout ImportMerge) {
        var levels: [Day: [Int]] = [:]
        for entry in entries {
            guard let level = answers[mood: entry.name] ?? entry.level else { continue }
            let isBeforeDayStart = entry.time.map { $0 < now.dayStart } ?? false
            levels[isBeforeDayStart ? entry.date - 1 : entry.date, default: []].append(level)
        }
        let existingByDay = existing.byID
        for (day, levels) in levels.sorted(by: { $0.key < $1.key }) where Day.years.contains(day.month.year) {
            let mean = Double(levels.reduce(0, +)) / Double(levels.count)
            if let existingMood = existingByDay[day], existingMood.isOwn, existingMood.value != mean {
                merge.report.skipped.append(SkippedRow("\(day)", "you gave that day a mood in Off, and that stays"))
                continue
            }
            // This timestamp ranks a later import above an earlier one, and any mood that the user entered above both.
            let timestamp = Date(beforeAnyCheckInOn: day - 60) + now.instant.timeIntervalSince1970 / 1000
            let mood = MoodSnapshot(
                day: day, value: mean, source: source.rawValue,
                updatedAt: timestamp.timestamp(after: existingByDay[day]?.updatedAt))
            let isSame = existingByDay[day].map { $0.value == mean && ($0.isOwn || $0.source == mood.source) } ?? false
            merge.countRecord(isKnown: existingByDay[day] != nil, isSame: isSame)
            if isSame, let current = existingByDay[day] {
                merge.retained.moods.append(current)
            } else {
                merge.writes.moods.append(mood)
            }
        }
        merge.report.include(levels.keys.extent)
    }
}
