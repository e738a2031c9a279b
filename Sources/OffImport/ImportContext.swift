import Foundation
import OffFoundation
import OffRules
import OffTransfer

/// The shared state of one import: reader inputs, quotas, progress and skipped rows.
final class ImportContext {
    private static let maximumLocationLength = 500

    let now: Moment
    let answers: ImportAnswers
    let urlClassifier: URLClassifier
    let temporaryDirectory = ImportTemporaryDirectory()
    let entries = Quota(ImportLimit.entries, "entries")
    let cells = Quota(ImportLimit.cells, "cells")
    let textBytes = Quota(ImportLimit.text.bytes, "bytes of CSV")
    /// The files to read, in order.
    var files: [SourceFile] = []
    private(set) var notes: [String] = []

    private let reportProgress: (Double) -> Void
    private var reportedProgress = 0.0
    /// The index of the current file, the file count and the prefix for row locations.
    private var currentFile = (index: 0, count: 1, prefix: "")
    private var listedRows: [SkippedRow] = []
    private var unlistedCount = 0

    init(plan: Rule, answers: ImportAnswers, now: Moment, progress: @escaping (Double) -> Void) {
        (self.answers, self.now) = (answers, now)
        urlClassifier = URLClassifier(plan: plan)
        reportProgress = progress
    }

    var skipped: [SkippedRow] {
        unlistedCount == 0
            ? listedRows : listedRows + [SkippedRow(unlistedCount.counting("more row"), "too many to name")]
    }

    var skippedCount: Int { listedRows.count + unlistedCount }

    /// Records a message about ignored content or about how data was interpreted, unless it is a duplicate.
    func addNote(_ message: String) { if !notes.contains(message) { notes.append(message) } }

    func beginFile(_ file: SourceFile) {
        let index = files.firstIndex { $0.url == file.url } ?? 0
        currentFile = (index, files.count, files.count > 1 ? "\(file.path), " : "")
    }

    func skipRow(_ location: @autoclosure () -> String, because reason: @autoclosure () -> String) {
        guard listedRows.count < ImportLimit.reportedRows else {
            unlistedCount += 1
            return
        }
        listedRows.append(
            SkippedRow(
                String((currentFile.prefix + location()).unicodeScalars.suffix(Self.maximumLocationLength)), reason()))
    }

    /// Reports the completed `fraction` of the current file, and throws if the task is cancelled.
    func advance(to fraction: Double) throws {
        try Task.checkCancellation()
        let overallProgress = (Double(currentFile.index) + min(fraction, 1)) / Double(currentFile.count)
        guard overallProgress >= reportedProgress + 0.02 else { return }
        reportedProgress = overallProgress
        reportProgress(overallProgress)
    }
}
