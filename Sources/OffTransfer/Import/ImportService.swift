import Foundation
import OffCore
import OffFoundation
import OffRules

/// A file to import, with its display name.
package struct ImportFile: Hashable, Identifiable, Sendable {
    package let url: URL
    package let name: String

    package init(_ url: URL, name: String? = nil) {
        self.url = url
        self.name = name ?? url.lastPathComponent
    }

    package var id: URL { url }
}

/// Reads files for import without modifying them.
package protocol ImportService: Sendable {
    /// Returns the history file of each browser profile on this machine, without opening any.
    func listBrowserProfiles() -> [ImportFile]

    /// Detects the format from the content, and reads the whole file or throws. It supports task cancellation.
    /// - Parameters:
    ///   - plan: The rule whose custom sites count as usage, in addition to the catalogue apps.
    ///   - answers: Resolve ambiguous dates and time zones. An unresolved ambiguity is thrown as an `ImportError`.
    ///   - progress: Called with the completed fraction, from 0 to 1.
    func read(
        _ file: ImportFile, plan: Rule, answers: ImportAnswers, at now: Moment,
        progress: @escaping (Double) -> Void
    ) throws -> ImportContents
}

/// Reads only Off's JSON export, for hosts without the desktop libraries.
package struct ExportImportService: ImportService {
    package init() {}

    package func listBrowserProfiles() -> [ImportFile] { [] }

    package func read(
        _ file: ImportFile, plan: Rule, answers: ImportAnswers, at now: Moment,
        progress: @escaping (Double) -> Void
    ) throws -> ImportContents {
        ImportContents(
            .backup, .backup(try ExportFile.records(in: file.url, with: FoundationObjectReader(), at: now.instant)))
    }
}

extension ImportService {
    /// Combines the usage from `profiles`. An unreadable profile is reported as skipped, and the others are still read.
    func read(profiles: [ImportFile], plan: Rule, at now: Moment, progress: @escaping (Double) -> Void) throws
        -> ImportContents
    {
        var histories: [ImportContents] = []
        var failures: [(profile: ImportFile, error: ImportError)] = []
        for (index, profile) in profiles.enumerated() {
            do {
                histories.append(
                    try read(profile, plan: plan, answers: ImportAnswers(), at: now) {
                        progress((Double(index) + $0) / Double(profiles.count))
                    })
            } catch let error as ImportError {
                failures.append((profile, error))
            }
        }
        guard !histories.isEmpty else { throw failures.first?.error ?? ImportError.emptyFile }
        let failedProfiles = failures.map { SkippedRow($0.profile.name, $0.error.cause) }
        return ImportContents(
            sources: histories.flatMap(\.sources), skipped: failedProfiles + histories.flatMap(\.skipped),
            notes: histories.flatMap(\.notes))
    }
}
