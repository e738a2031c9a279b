import OffCore
import OffTransfer

/// Reads one format. To add a format, implement this protocol and register the reader in `FileImportService`.
protocol FormatReader: Sendable {
    var format: ImportFormat { get }

    /// A clause that explains why a valid file of this format can yield no records.
    var emptyReason: String { get }

    /// Lowercase path fragments that identify an archive as this app's export, even if it lacks the files to read.
    var identifyingPaths: [String] { get }

    /// Returns whether to extract `entry`. Other files, including private messages, are never extracted.
    func shouldExtract(_ entry: ArchiveEntry) -> Bool

    func canRead(_ file: SourceFile) -> Bool

    /// Reads all matched `files`. It reports each unusable row to `context`, and throws if a file is corrupt.
    func read(_ files: [SourceFile], in context: ImportContext) throws -> ImportContents.Payload
}

extension FormatReader {
    var identifyingPaths: [String] { [] }
}

/// A reader of a usage format whose files are independent of each other.
protocol UsageReader: FormatReader {
    func read(_ file: SourceFile, into log: UsageLog, in context: ImportContext) throws
}

extension UsageReader {
    var emptyReason: String { "this \(format.name) shows no time on a social app or on a site in your plan" }

    func read(_ files: [SourceFile], in context: ImportContext) throws -> ImportContents.Payload {
        let log = UsageLog()
        for file in files {
            context.beginFile(file)
            try read(file, into: log, in: context)
        }
        return .use(log.makeTracks(from: format))
    }
}
