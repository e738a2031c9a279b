import OffCore
import OffFoundation
import OffStorage
import OffTransfer

/// Reads Off's JSON export.
struct ExportReader: FormatReader {
    let format = ImportFormat.backup
    let emptyReason = "this backup has no records"

    func shouldExtract(_ entry: ArchiveEntry) -> Bool {
        entry.kind == .json && (entry.name.hasPrefix("off-") || entry.headContains("\"baseline\"", "\"breaks\""))
    }

    func canRead(_ file: SourceFile) -> Bool {
        file.hasKey("format")
            && (!file.isFromArchive || shouldExtract(file.entry) || file.entry.headContains("off-backup"))
    }

    /// Several backups are merged as if they were imported sequentially.
    func read(_ files: [SourceFile], in context: ImportContext) throws -> ImportContents.Payload {
        var records = Records()
        for file in files {
            try ExportFile.read(file.url, with: StreamingObjectReader(), at: context.now.instant) { part in
                try Task.checkCancellation()
                records.append(part)
            }
        }
        return .backup(records)
    }
}
