import Observation
import OffFoundation
import OffStorage

/// Provides the notes for reading and search. It has no store: the entries and the index are derived lazily from the
/// check-ins, so they cannot contain a deleted note.
@MainActor @Observable
package final class JournalManager {
    /// A counter that `load` increments, after which search results may differ.
    package private(set) var revision = 0
    package private(set) var error: JournalError?

    private var records: (checkIns: [CheckInSnapshot], moods: [MoodSnapshot]) = ([], [])
    @ObservationIgnored private var cachedMonths: [JournalMonth]?
    @ObservationIgnored private var index: (notes: [String], buildTask: Task<TextIndex, any Error>)?

    package init() {}

    /// The months, sorted from newest to oldest.
    package var months: [JournalMonth] {
        // `records` is read even on a cache hit, so that Observation tracks the dependency.
        let records = records
        let months = cachedMonths ?? JournalEntry.all(in: records.checkIns, moods: records.moods).byMonth
        cachedMonths = months
        return months
    }

    /// The entries, sorted from newest to oldest.
    package var entries: [JournalEntry] { months.flatMap(\.entries) }

    package func load(checkIns: [CheckInSnapshot], moods: [MoodSnapshot]) {
        cachedMonths = nil
        records = (checkIns, moods)
        revision += 1
        if let index, index.notes != entries.map(\.note) { self.index = nil }
    }

    /// Returns the notes that match every word of `query` as a word prefix, newest first.
    package func search(_ query: String) async -> [JournalEntry] {
        let (entries, buildTask) = (entries, getIndexTask())
        do {
            let positions = try await buildTask.value.positions(matching: query)
            if error != nil { error = nil }
            return positions.map { entries[$0] }
        } catch {
            (self.error, index) = (JournalError(error), nil)
            return []
        }
    }

    private func getIndexTask() -> Task<TextIndex, any Error> {
        if let index { return index.buildTask }
        let notes = entries.map(\.note)
        let buildTask = Task.detached { try TextIndex(notes.lazy.map { [$0] }) }
        index = (notes, buildTask)
        return buildTask
    }
}

package enum JournalError: ManagerError, Equatable {
    case storage(StorageError)

    package var code: String {
        switch self {
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .storage(let error): error.errorDescription
        }
    }
}
