import Foundation
import OffTransfer

/// A file that is open for reading only.
final class InputFile {
    static let chunkSize = 256 * 1024

    let descriptor: Int32
    private let path: String
    private var status = stat()

    init(_ url: URL) throws(ImportError) {
        path = url.path
        descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0, fstat(descriptor, &status) == 0 else { throw makeError() }
    }

    deinit { if descriptor >= 0 { close(descriptor) } }

    var size: Int { Int(status.st_size) }
    var isDirectory: Bool { status.st_mode & S_IFMT == S_IFDIR }
    var isRegular: Bool { status.st_mode & S_IFMT == S_IFREG }
    var isPipe: Bool { [S_IFIFO, S_IFSOCK].contains(status.st_mode & S_IFMT) }

    /// Returns the number of bytes read, which is 0 at end of file.
    func read(into buffer: UnsafeMutableRawBufferPointer) throws(ImportError) -> Int {
        while true {
            let count = Foundation.read(descriptor, buffer.baseAddress, buffer.count)
            if count >= 0 { return count }
            guard errno == EINTR else { throw makeError() }
        }
    }

    /// Returns the next chunk, or empty data at end of file.
    func readChunk(upTo limit: Int = chunkSize) throws -> Data {
        var data = Data(count: limit)
        data.count = try data.withUnsafeMutableBytes { try read(into: $0) }
        return data
    }

    /// Returns the bytes in `range`, truncated at end of file. It does not change the file offset.
    func readBytes(in range: Range<Int>) throws(ImportError) -> Data {
        var data = Data(count: range.count)
        let count = data.withUnsafeMutableBytes { pread(descriptor, $0.baseAddress, $0.count, off_t(range.lowerBound)) }
        guard count >= 0 else { throw makeError() }
        data.count = count
        return data
    }

    private func makeError() -> ImportError {
        let advice = errno == EPERM ? ". On a Mac, give the program that runs Off Full Disk Access" : ""
        return .unreadableFile(path: path, reason: String(cString: strerror(errno)) + advice)
    }
}
