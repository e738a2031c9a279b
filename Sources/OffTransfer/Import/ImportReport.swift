import OffCore
import OffFoundation

/// The changes that an import would make or has made.
package struct ImportReport: Equatable, Sendable {
    package let name: String
    /// The distinct formats of the sources in the file.
    package let formats: [ImportFormat]
    package var added = 0
    package var updated = 0
    package var unchanged = 0
    package var skipped: [SkippedRow] = []
    /// Messages about ignored content and about how times were interpreted.
    var remarks: [String] = []
    /// An explanatory clause for each empty source.
    var emptySources: [String] = []
    /// The range of days that the file covers.
    package var days: ClosedRange<Day>?
    /// Descriptions of the changed records, such as "12 check-ins".
    package var parts: [String] = []
    /// The totals of all usage in the file, including previously imported usage.
    package var use: HistoryTotals?
    /// The totals of the last four weeks of that usage.
    package var recentUsage: HistoryTotals?
    package var suggestion: PlanSuggestion?

    package var changesNothing: Bool { added == 0 && updated == 0 && parts.isEmpty }

    /// The format names as a list, such as "Chromium history and YouTube history".
    package var formatsDescription: String { formats.map(\.name).listed() }

    /// A clause that explains why the file has no usable records, or `nil` if it has any.
    package var noChangesReason: String? {
        changesNothing && unchanged == 0 ? emptySources.joined(separator: "; ") : nil
    }

    /// The messages to display in addition to the summary and the skipped rows.
    package var notes: [String] {
        (noChangesReason == nil ? emptySources.map { "\($0.sentenceCased)." } : []) + remarks
    }

    /// Returns a summary such as "Adds 212 daily moods and updates 1. 40 were already here."
    package func summary(isDone: Bool) -> String {
        if let noChangesReason { return "Nothing to add: \(noChangesReason)." }
        guard !changesNothing else { return "Nothing new: everything in this file is already here." }
        let units = formats.map(\.unit).uniqued
        let unit = units.count == 1 ? units[0] : ImportFormat.several.unit
        let (adds, updates) = isDone ? ("added", "updated") : ("adds", "updates")
        var changes: [String] = []
        if added > 0 { changes.append("\(adds) \(added.counting(unit))") }
        if updated > 0 { changes.append("\(updates) \(added > 0 ? String(updated) : updated.counting(unit))") }
        if changes.isEmpty { changes.append("\(adds) \(parts.listed())") }
        let unchangedSentence = unchanged == 0 ? "" : " \(unchanged.counting("was", "were")) already here."
        return "\(changes.listed().sentenceCased).\(unchangedSentence)"
    }

    /// The range of days as text, such as "3 January 2026 to 18 March 2026".
    package var daysText: String? {
        days.map { [$0.lowerBound, $0.upperBound].uniqued.map(\.nameWithYear).joined(separator: " to ") }
    }

    mutating func include(_ range: ClosedRange<Day>?) {
        days = [days, range].compactMap(\.self).flatMap { [$0.lowerBound, $0.upperBound] }.extent
    }
}

extension Sequence<Day> {
    /// The range from the earliest to the latest day, or `nil` if the sequence is empty.
    var extent: ClosedRange<Day>? {
        reduce(nil) { extent, day in
            Swift.min(extent?.lowerBound ?? day, day)...Swift.max(extent?.upperBound ?? day, day)
        }
    }
}
