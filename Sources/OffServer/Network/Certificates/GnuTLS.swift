import CGnuTLS
import Foundation
import OffDesktop

/// Wraps the GnuTLS conventions for status codes and byte buffers.
enum GnuTLS {
    static func check(_ status: Int32) throws {
        guard status < 0 else { return }
        throw PhoneAccessError.cannotMakeCertificate(reason: String(cString: gnutls_strerror(status)))
    }

    static func withDatum(_ data: some Sequence<UInt8>, to operation: (UnsafePointer<gnutls_datum_t>) -> Int32) throws {
        var bytes = Array(data)
        try check(
            bytes.withUnsafeMutableBufferPointer {
                withUnsafePointer(to: gnutls_datum_t(data: $0.baseAddress, size: UInt32($0.count)), operation)
            })
    }

    /// Returns a copy of the datum that `operation` allocates, and frees the original.
    static func copyDatum(from operation: (UnsafeMutablePointer<gnutls_datum_t>) -> Int32) throws -> Data {
        var datum = gnutls_datum_t()
        try check(operation(&datum))
        defer { gnutls_release(datum) }
        return Data(UnsafeBufferPointer(start: datum.data, count: Int(datum.size)))
    }

    /// Returns the digest that `operation` writes into a buffer.
    static func digest(from operation: (UnsafeMutablePointer<UInt8>, UnsafeMutablePointer<Int>) -> Int32) throws
        -> [UInt8]
    {
        var bytes = [UInt8](repeating: 0, count: 64)
        var count = bytes.count
        try check(operation(&bytes, &count))
        return Array(bytes.prefix(count))
    }
}
