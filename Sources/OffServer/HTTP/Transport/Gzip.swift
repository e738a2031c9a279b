import CZlib
import Foundation

enum Gzip {
    /// Returns `data` in gzip format, or `nil` if zlib runs out of memory.
    static func compress(_ data: Data) -> Data? {
        // Large pages are sent after every UI event, so latency matters more than compression ratio.
        let level: Int32 = data.count > 128 * 1024 ? 1 : 6
        let gzipWindowBits: Int32 = 15 + 16
        let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
        stream.initialize(to: z_stream())
        defer { stream.deallocate() }
        let size = Int32(MemoryLayout<z_stream>.size)
        guard let count = uInt(exactly: data.count),
            deflateInit2_(stream, level, Z_DEFLATED, gzipWindowBits, 8, Z_DEFAULT_STRATEGY, ZLIB_VERSION, size) == Z_OK
        else { return nil }
        defer { deflateEnd(stream) }

        var output = Data(count: Int(deflateBound(stream, uLong(count))))
        let status = data.withUnsafeBytes { input in
            output.withUnsafeMutableBytes { output in
                stream.pointee.next_in = UnsafeMutablePointer(mutating: input.bindMemory(to: Bytef.self).baseAddress)
                stream.pointee.avail_in = count
                stream.pointee.next_out = output.bindMemory(to: Bytef.self).baseAddress
                stream.pointee.avail_out = uInt(clamping: output.count)
                return deflate(stream, Z_FINISH)
            }
        }
        return status == Z_STREAM_END ? output.prefix(Int(stream.pointee.total_out)) : nil
    }
}
