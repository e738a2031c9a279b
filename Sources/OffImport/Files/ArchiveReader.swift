import CArchive
import Foundation
import OffFoundation
import OffTransfer

#if canImport(xlocale)
    import xlocale
#endif

/// Iterates over the files of a ZIP, tar or gzip archive, using libarchive.
final class ArchiveReader {
    /// `AE_IFREG`, a macro that Swift does not import.
    private static let regularFile = 0o100000

    private let input: InputFile
    private let archive: OpaquePointer

    init(_ url: URL) throws {
        input = try InputFile(url)
        try ImportLimit.archive.check(input.size)
        let isZip = try input.readChunk(upTo: 2) == Data("PK".utf8)
        lseek(input.descriptor, 0, SEEK_SET)
        guard let archive = archive_read_new() else { throw ImportError.damagedFile(detail: "out of memory") }
        self.archive = archive
        if isZip {
            // The seekable reader uses the central directory. The streaming reader would accept a truncated file.
            archive_read_support_format_zip_seekable(archive)
        } else {
            archive_read_support_filter_gzip(archive)
            archive_read_support_format_tar(archive)
            archive_read_support_format_raw(archive)
        }
        guard archive_read_open_fd(archive, input.descriptor, InputFile.chunkSize) == ARCHIVE_OK else {
            throw isZip ? ImportError.damagedFile(detail: "the ZIP's list of files is missing") : makeError()
        }
    }

    deinit { archive_read_free(archive) }

    /// Advances to the next regular file. `size` is the declared size, or 0 if the archive declares none.
    func next() throws -> (path: String, size: Int)? {
        // libarchive drops path names that the thread's locale cannot represent.
        let locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nil) ?? newlocale(LC_CTYPE_MASK, "en_US.UTF-8", nil)
        let previousLocale = uselocale(locale)
        defer {
            uselocale(previousLocale)
            if let locale { freelocale(locale) }
        }
        while true {
            try Task.checkCancellation()
            var entry: OpaquePointer?
            let code = archive_read_next_header(archive, &entry)
            if code == ARCHIVE_EOF { return nil }
            guard code == ARCHIVE_OK || code == ARCHIVE_WARN else { throw makeError() }
            guard Int(archive_entry_filetype(entry)) == Self.regularFile else { continue }
            guard archive_entry_is_encrypted(entry) == 0 else { throw ImportError.encryptedArchive }
            return (
                archive_entry_pathname(entry).map { String(cString: $0) } ?? "", max(0, Int(archive_entry_size(entry)))
            )
        }
    }

    /// Returns the next chunk of the current file, or empty data at its end, where the checksum is verified.
    func readChunk(upTo limit: Int) throws -> Data {
        var data = Data(count: limit)
        let count = data.withUnsafeMutableBytes { archive_read_data(archive, $0.baseAddress, limit) }
        guard count >= 0 else { throw makeError() }
        data.count = count
        return data
    }

    private func makeError() -> ImportError {
        .damagedFile(
            detail: archive_error_string(archive).map { String(cString: $0).trimmed } ?? "it cannot be unpacked")
    }
}
