import Foundation
import Observation
import OffCore
import OffFoundation
import OffRules
import OffStorage

/// Manages exports and the import flow: read, ask, preview, save and undo.
@MainActor @Observable
package final class TransferManager {
    package private(set) var state = ImportState.idle
    /// The past imports, sorted from newest to oldest.
    package private(set) var pastImports: [ImportSnapshot] = []
    package private(set) var browserProfiles: [ImportFile] = []
    /// The error from the last export or undo. Import errors are reported in `state`.
    package private(set) var error: TransferError?

    private let store: any ImportStore
    private let service: any ImportService
    @ObservationIgnored private var job: Task<Void, Never>?
    /// The file being imported. It is retained while a question is open, because the answer may require rereading it.
    @ObservationIgnored private var selectedFile: (file: ImportFile, owner: Any?)?

    package init(store: any ImportStore, service: any ImportService) {
        self.store = store
        self.service = service
    }

    package func load() {
        error = .catching { pastImports = try store.loadImports() }
    }

    /// Scans the browser profile directories. Call it only from a screen that offers the profiles.
    package func findBrowserProfiles() { browserProfiles = service.listBrowserProfiles() }

    // MARK: Export

    package func exportBackup(today: Day) async -> Data? {
        await performStoreOperation { store in
            var data = Data()
            try store.export(today: today) { data += $0 }
            return data
        }
    }

    /// Streams the export to `output` in chunks. Errors from `output` are rethrown unchanged.
    package func exportBackup(today: Day, to output: @escaping @Sendable (Data) throws -> Void) async throws {
        try await Task.detached { [store] in try store.export(today: today, to: output) }.value
    }

    package func exportCSV(_ table: CSVTable, at now: Moment) async -> Data? {
        await performStoreOperation { table.data(for: try $0.records(), at: now) }
    }

    // MARK: Import

    /// Reads `file` without writing. The resulting `state` is `asking`, `ready` or `failed`.
    /// - Parameter owner: An object to retain while the file is needed, such as one that deletes an upload on deinit.
    package func read(
        _ file: ImportFile, answers: ImportAnswers = ImportAnswers(), keeping owner: Any? = nil, at now: Moment
    ) async {
        guard job == nil else { return }
        selectedFile = (file, owner)
        await read(named: file.name, answers: answers, at: now) { [service] plan, progress in
            try service.read(file, plan: plan, answers: answers, at: now, progress: progress)
        }
    }

    /// Reads the history of browser profiles as one import.
    package func read(profiles: [ImportFile], at now: Moment) async {
        await read(named: profiles.map(\.name).listed(), answers: ImportAnswers(), at: now) {
            [service] plan, progress in
            try service.read(profiles: profiles, plan: plan, at: now, progress: progress)
        }
    }

    package func answer(_ answers: ImportAnswers, at now: Moment) async {
        guard case .asking(_, var draft) = state else { return }
        draft.answers.add(answers)
        if draft.contents.sources.isEmpty, let selectedFile {
            return await read(selectedFile.file, answers: draft.answers, keeping: selectedFile.owner, at: now)
        }
        await runStep(.reading(name: draft.name, progress: 1)) { [store, draft] _ in
            try Self.makePreview(draft, against: store.records(), at: now)
        }
    }

    /// Saves the previewed import, merging it again with the current records.
    package func confirm(at now: Moment) async {
        guard case .ready(let previewReport, let draft) = state else { return }
        await runStep(.saving(name: draft.name, progress: 0)) { [store] publishState in
            var report = previewReport
            try store.add { progress in
                try Task.checkCancellation()
                publishState(.saving(name: draft.name, progress: progress))
            } change: { existing in
                let merge = try ImportMerge(draft, into: existing, at: now)
                report = merge.report
                let format = report.formats.count == 1 ? report.formats[0] : .several
                let entry = ImportSnapshot(
                    id: RecordID(), importedAt: now.instant, format: format, name: report.name,
                    added: report.added, updated: report.updated)
                // An empty import is also logged, so that undoing the latest import does not undo the previous one.
                return (
                    entry,
                    RecordChange(
                        removals: merge.removals, writes: merge.writes, retained: merge.retained,
                        retainedRemovals: merge.retainedRemovals)
                )
            }
            return .done(report)
        }
        load()
    }

    /// Cancels the flow at any step. Nothing is saved unless the running step has already committed.
    package func cancel() {
        if let job { job.cancel() } else { (state, selectedFile) = (.idle, nil) }
    }

    /// Clears the result of the last import. An import in progress is unaffected.
    package func dismissOutcome() {
        switch state {
        case .done, .failed: state = .idle
        default: break
        }
    }

    /// Takes back what only that import brought: not what the person has edited since, or another import or device has too.
    @discardableResult
    package func undoImport(id: RecordID, at now: Moment) async -> UndoReport? {
        let report = await performStoreOperation { store in
            guard let report = try store.undo(id: id, at: now.instant) else { throw TransferError.noSuchImport }
            return report
        }
        guard let report else { return nil }
        dismissOutcome()
        load()
        return report
    }

    private func read(
        named name: String, answers: ImportAnswers, at now: Moment,
        contents: @escaping @Sendable (Rule, @escaping (Double) -> Void) throws -> ImportContents
    ) async {
        await runStep(.reading(name: name, progress: 0)) { [store] publishState in
            let existing = try store.records()
            let plan = PlanTimeline(existing, at: now).rulesForImport(on: now.day)
            do {
                let contents = try contents(plan) { publishState(.reading(name: name, progress: $0)) }
                return try Self.makePreview(
                    ImportDraft(name: name, contents: contents, answers: answers), against: existing, at: now)
            } catch let error as ImportError {
                guard let question = ImportQuestion(error) else { throw error }
                return .asking(question, ImportDraft(name: name, contents: .init(sources: []), answers: answers))
            }
        }
    }

    private nonisolated static func makePreview(_ draft: ImportDraft, against existing: Records, at now: Moment) throws
        -> ImportState
    {
        let state: ImportState =
            if let question = draft.question {
                .asking(question, draft)
            } else {
                .ready(try ImportMerge(draft, into: existing, at: now).report, draft)
            }
        try Task.checkCancellation()
        return state
    }

    /// Runs `step` off the main actor, and sets `state` to each state that it publishes and then to its result.
    private func runStep(
        _ initialState: ImportState,
        step: @escaping @Sendable (@escaping @Sendable (ImportState) -> Void) throws -> ImportState
    ) async {
        guard job == nil else { return }
        state = initialState
        let (states, continuation) = AsyncStream.makeStream(of: ImportState.self, bufferingPolicy: .bufferingNewest(1))
        job = Task.detached {
            do {
                continuation.yield(try step { continuation.yield($0) })
            } catch {
                continuation.yield(error is CancellationError ? .idle : .failed(TransferError(cause: error)))
            }
            continuation.finish()
        }
        // An unstructured task is used, so that the flow completes even if the caller's task is cancelled.
        await Task {
            for await nextState in states { state = nextState }
            job = nil
            if case .asking = state { return }
            selectedFile = nil
        }.value
    }

    private func performStoreOperation<Value: Sendable>(_ job: @escaping @Sendable (any ImportStore) throws -> Value)
        async -> Value?
    {
        do {
            let value = try await Task.detached { [store] in try job(store) }.value
            error = nil
            return value
        } catch {
            self.error = TransferError(cause: error)
            return nil
        }
    }
}

extension PlanTimeline {
    /// Returns a rule with all apps and sites, including exceptions, of the current and pending plan versions.
    fileprivate func rulesForImport(on today: Day) -> Rule {
        let targets = TargetIndex(versions(from: today).flatMap(\.rules))
        var rule = Rule()
        (rule.apps, rule.sites) = (targets.apps, targets.sites.uniqued)
        return rule
    }
}
