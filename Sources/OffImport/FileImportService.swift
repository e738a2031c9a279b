import Foundation
import OffCore
import OffFoundation
import OffRules
import OffStorage
import OffTransfer

/// Reads every supported format from a file, an archive or a directory.
package struct FileImportService: ImportService {
    /// If an archive has one app's data in two formats, the earlier reader in this list takes precedence.
    private static let readers: [any FormatReader] = [
        ExportReader(), ChromiumReader(), FirefoxReader(), SafariReader(), TikTokReader(), YouTubeReader(),
        InstagramReader(), ActivityWatchReader(), DaylioBackupReader(), DaylioCSVReader(), LoopDatabaseReader(),
        LoopCSVReader(),
    ]

    private let browsers: BrowserFinder?

    /// - Parameter browsers: The profile finder, or `nil` to offer no browser profiles.
    package init(browsers: BrowserFinder? = BrowserFinder()) { self.browsers = browsers }

    package func listBrowserProfiles() -> [ImportFile] { browsers?.findProfiles() ?? [] }

    package func read(
        _ file: ImportFile, plan: Rule, answers: ImportAnswers, at now: Moment,
        progress: @escaping (Double) -> Void
    ) throws -> ImportContents {
        let context = ImportContext(plan: plan, answers: answers, now: now, progress: progress)
        defer { context.temporaryDirectory.remove() }
        do {
            let extractor = ArchiveExtractor(
                readers: Self.readers, temporaryDirectory: context.temporaryDirectory, encoding: answers.encoding)
            let files = try extractor.extractFiles(in: file)
            let filesByReader = Dictionary(grouping: files) { file in Self.readers.firstIndex { $0.canRead(file) } }
            let readerJobs = Self.readers.indices.compactMap { index in
                filesByReader[index].map { (Self.readers[index], $0) }
            }
            context.files = readerJobs.flatMap(\.1)

            var skipped = extractor.failedFiles.map { SkippedRow("the file \($0.path)", $0.error.cause) }
            var sources: [ImportContents.Source] = []
            for (reader, files) in readerJobs {
                if sources.contains(where: { $0.format == reader.format }) {
                    let reason = "the backup beside it was read instead; import it by itself to add what that lacks"
                    skipped += files.map { SkippedRow("the file \($0.path)", reason) }
                } else {
                    sources.append(try Self.readSource(in: files, with: reader, in: context))
                }
            }
            if sources.isEmpty { sources = [try Self.makeEmptySource(among: files, from: extractor)] }
            let reportedPaths = Set(context.files.map(\.path) + extractor.failedFiles.map(\.path))
            let unreadFilesNote = UnreadFiles(paths: extractor.paths.filter { !reportedPaths.contains($0) }).message
            return ImportContents(
                sources: sources, skipped: skipped + context.skipped,
                notes: context.notes + [unreadFilesNote].compactMap(\.self)
            )
        } catch StorageError.databaseDamaged(_, let detail), StorageError.storageFailed(let detail) {
            // These errors refer to the imported file, which is the only database that is open here.
            throw ImportError.damagedFile(detail: detail)
        }
    }

    private static func readSource(in files: [SourceFile], with reader: any FormatReader, in context: ImportContext)
        throws
        -> ImportContents.Source
    {
        let previousSkippedCount = context.skippedCount
        let payload = try reader.read(files, in: context)
        let isEmpty =
            switch payload {
            case .backup(let records): records == Records()
            case .use(let tracks): tracks.isEmpty
            case .moods(let entries): entries.isEmpty
            case .habits(let habits): habits.isEmpty
            }
        let reason =
            context.skippedCount > previousSkippedCount
            ? "all that could count in this \(reader.format.name) was left out" : reader.emptyReason
        return ImportContents.Source(reader.format, payload, emptyReason: isEmpty ? reason : nil)
    }

    /// Handles the case where no reader matched: returns an empty source for a recognized export, and otherwise throws.
    private static func makeEmptySource(among files: [SourceFile], from extractor: ArchiveExtractor) throws
        -> ImportContents.Source
    {
        let paths = extractor.paths.map { $0.lowercased() }
        for reader in readers where paths.contains(where: { reader.identifyingPaths.contains(where: $0.contains) }) {
            return ImportContents.Source(reader.format, .use([]), emptyReason: reader.emptyReason)
        }
        if let failure = extractor.failedFiles.last { throw failure.error }
        if files.contains(where: { $0.hasTables("check_in", "plan_break") }) { throw ImportError.offDatabase }
        let startsWithDate = files.contains { file in
            let cells = CSVSheet.splitFirstRow(of: file.entry)
            return cells.count > 1 && cells.contains { $0.numbers.count >= 3 && !ParsedDate($0).days.isEmpty }
        }
        throw startsWithDate ? ImportError.headerMissing : .unknownFormat
    }
}
