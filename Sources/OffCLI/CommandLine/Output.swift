import Foundation
import Synchronization

/// Writes chunks to standard output, a pipe or a device. If the descriptor is a terminal, control characters are
/// escaped as in JSON; otherwise the bytes are written unchanged.
final class Output: Sendable {
    /// Writes one chunk.
    typealias Write = @Sendable (Data) throws -> Void

    private let descriptor: Int32
    private let isTerminal: Bool
    /// The bytes after the last line feed, which may end inside a UTF-8 sequence or a CRLF pair.
    private let pendingBytes = Mutex(Data())

    init(_ descriptor: Int32 = STDOUT_FILENO) {
        self.descriptor = descriptor
        isTerminal = isatty(descriptor) == 1
    }

    func write(_ data: Data) throws {
        guard isTerminal else { return try send(data) }
        try pendingBytes.withLock { pendingBytes in
            let bytes = pendingBytes + data
            let end = bytes.lastIndex(of: UInt8(ascii: "\n")).map { $0 + 1 } ?? bytes.startIndex
            pendingBytes = Data(bytes[end...])
            try sendEscaped(bytes[..<end])
        }
    }

    func finish() throws {
        try pendingBytes.withLock { pendingBytes in
            defer { pendingBytes = Data() }
            try sendEscaped(pendingBytes)
        }
    }

    /// Writes `data` unescaped. Ignores `EPIPE`, as when `head` exits, and throws on other errors such as a full disk.
    func send(_ data: Data) throws {
        var remaining = data[...]
        while !remaining.isEmpty {
            let count = remaining.withUnsafeBytes { Foundation.write(descriptor, $0.baseAddress, $0.count) }
            if count < 0 && errno == EPIPE { return }
            guard count >= 0 || errno == EINTR else {
                throw Failure(
                    code: "cannotWrite", message: "Off could not write its output: \(Failure.errnoDescription).")
            }
            remaining = remaining.dropFirst(max(0, count))
        }
    }

    private func sendEscaped(_ lines: Data) throws {
        try send(
            Data(String(decoding: lines, as: UTF8.self).replacing("\r\n", with: "\n").escapingControlCharacters.utf8))
    }
}
