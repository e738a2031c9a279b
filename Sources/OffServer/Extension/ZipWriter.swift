import CArchive
import Foundation
import OffDesktop

/// Creates a small ZIP archive in memory. The output is deterministic.
enum ZipWriter {
    /// An upper bound on one entry's headers plus the expansion that deflate can add to a small file.
    private static let overheadBytesPerFile = 1024

    static func archive(of files: [String: Data]) throws(GuardError) -> Data {
        let capacity = files.values.reduce(overheadBytesPerFile) { $0 + $1.count + overheadBytesPerFile }
        let buffer = UnsafeMutableRawPointer.allocate(byteCount: capacity, alignment: 1)
        // libarchive keeps both pointers until it is freed.
        let size = UnsafeMutablePointer<Int>.allocate(capacity: 1)
        size.initialize(to: 0)
        let writer = archive_write_new()
        defer {
            archive_write_free(writer)
            size.deallocate()
            buffer.deallocate()
        }
        func require(_ succeeded: Bool) throws(GuardError) {
            guard !succeeded else { return }
            throw .packagingFailed(
                detail: archive_error_string(writer).map { String(cString: $0) } ?? "libarchive failed")
        }

        try require(archive_write_set_format_zip(writer) == ARCHIVE_OK)
        try require(archive_write_open_memory(writer, buffer, capacity, size) == ARCHIVE_OK)
        for (path, data) in files.sorted(by: { $0.key < $1.key }) {
            let entry = archive_entry_new()
            defer { archive_entry_free(entry) }
            archive_entry_set_pathname(entry, path)
            archive_entry_set_mode(entry, S_IFREG | 0o644)
            archive_entry_set_size(entry, Int64(data.count))
            try require(archive_write_header(writer, entry) == ARCHIVE_OK)
            try require(data.withUnsafeBytes { archive_write_data(writer, $0.baseAddress, $0.count) } == data.count)
        }
        try require(archive_write_close(writer) == ARCHIVE_OK)
        return Data(bytes: buffer, count: size.pointee)
    }
}
