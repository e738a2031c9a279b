import OffCore
import OffFoundation
import OffRules
import OffStorage

/// The changes that importing a file makes to the existing records. The merge is idempotent.
struct ImportMerge {
    var report: ImportReport
    /// The records to merge in.
    var writes = Records()
    var removals = Records()
    /// As in `RecordChange`.
    var retained = Records()
    var retainedRemovals = Records()

    init(_ draft: ImportDraft, into existing: Records, at now: Moment) throws {
        let contents = draft.contents
        report = ImportReport(
            name: draft.name, formats: contents.sources.map(\.format).uniqued, skipped: contents.skipped,
            remarks: contents.notes, emptySources: contents.sources.compactMap(\.emptyReason).uniqued)
        if let question = draft.question { throw question.unansweredError }

        // Backups are merged first, because the other sources depend on their plans and may update their records.
        var (current, restored) = (existing, Records())
        for case .backup(let backup) in contents.sources.map(\.payload) {
            restored = try computeChanges(from: backup, to: existing)
            if contents.sources.count > 1 { try current.apply(RecordChange(writes: restored)) }
        }
        try UsageMerge(tracks: contents.tracks, calendar: now.calendar, today: now.day).add(
            to: current.usage, in: &self)
        for source in contents.sources {
            switch source.payload {
            case .moods(let entries):
                MoodMerge(entries: entries, source: source.format, answers: draft.answers, now: now)
                    .add(to: current.moods, in: &self)
            case .habits(let habits):
                try HabitMerge(habits, choosing: draft.answers.habit)?.add(to: current, at: now, in: &self)
            case .backup, .use:
                break
            }
        }
        if restored != Records() {
            try restored.apply(RecordChange(removals: removals, writes: writes))
            writes = restored
        }
        if report.noChangesReason?.isEmpty == true {
            report.emptySources = [
                report.skipped.isEmpty ? "the file has no entry to keep" : "every entry was left out"
            ]
        }
    }

    /// Counts one imported item as unchanged, updated or added.
    mutating func countRecord(isKnown: Bool, isSame: Bool) {
        if isSame {
            report.unchanged += 1
        } else if isKnown {
            report.updated += 1
        } else {
            report.added += 1
        }
    }

    private mutating func computeChanges(from backup: Records, to existing: Records) throws -> Records {
        let merge = try ExportMerge(backup, into: existing)
        let changes = merge.changes
        retained.append(merge.retained)
        (report.added, report.updated, report.unchanged) = (merge.added, merge.updated, merge.unchanged)
        report.include((backup.checkIns.map(\.day) + backup.usage.map(\.day) + backup.moods.map(\.day)).extent)
        report.parts = RecordKind.all.filter { changes.count(of: $0) > 0 }
            .map { changes.count(of: $0).counting($0.noun) }
        return changes
    }
}

extension Records {
    /// Applies `change` in memory, with the same result as a store.
    mutating func apply(_ change: RecordChange) throws {
        func applyChanges(_ type: (some StoredRecord).Type) throws {
            guard !change.removals[type].isEmpty || !change.writes[type].isEmpty else { return }
            let (current, removedByID) = (self[type].byID, change.removals[type].byID)
            self[type].removeAll { removedByID[$0.id] != nil }
            self[type].upsert(try change.writes[type].map { try current[$0.id]?.merged(with: $0) ?? $0 })
        }
        for kind in RecordKind.all { try applyChanges(kind.type) }
    }
}
