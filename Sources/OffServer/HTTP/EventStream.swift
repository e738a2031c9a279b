import Foundation

/// A response body of server-sent events. Sending is thread-safe and never blocks.
package final class EventStream: @unchecked Sendable {
    enum ReadResult: Equatable {
        case bytes(Int)
        case waiting
        case ended
    }

    /// A client whose backlog exceeds this size is disconnected. It then reconnects and receives the current state.
    static let maximumBacklogBytes = 8 << 20

    private let lock = NSLock()
    // The initial SSE comment makes the browser report the stream as open before the first event.
    private var backlog = Array(":\n\n".utf8)
    private var sentByteCount = 0
    private var isClosed = false
    private var resumeReader: (@Sendable () -> Void)?
    private var onDisconnect: (@MainActor @Sendable () -> Void)?

    /// - Parameter onDisconnect: Called once, after the client disconnects, the server stops or `close()` is called.
    package init(onDisconnect: @escaping @MainActor @Sendable () -> Void = {}) {
        self.onDisconnect = onDisconnect
    }

    /// Sends `data` as one event. The client receives every line break as a line feed.
    package func send(_ data: String, event: String? = nil) {
        let lineFeed = UInt8(ascii: "\n")
        let carriageReturn = UInt8(ascii: "\r")
        var frame: [UInt8] = []
        frame.reserveCapacity(data.utf8.count + 64)
        if let event { frame += "event: \(event.filter { !$0.isNewline })\n".utf8 }
        frame += "data: ".utf8
        var previous: UInt8 = 0
        for byte in data.utf8 {
            if byte != lineFeed && byte != carriageReturn {
                frame.append(byte)
            } else if byte == carriageReturn || previous != carriageReturn {
                frame += "\ndata: ".utf8
            }
            previous = byte
        }
        frame += "\n\n".utf8
        write(frame)
    }

    /// Sends an SSE comment, which prevents proxy idle timeouts and detects a disconnected client.
    package func ping() {
        write(Array(":\n\n".utf8))
    }

    /// Ends the response after the backlog has been delivered.
    package func close() {
        mutateAndResume { isClosed = true }
    }

    /// Copies the backlog into `buffer`. If it is empty, calls `suspend` under the lock, and calls the returned closure
    /// when the stream next changes.
    func read(into buffer: UnsafeMutableRawBufferPointer, sleep suspend: () -> @Sendable () -> Void) -> ReadResult {
        lock.withLock {
            let count = min(buffer.count, backlog.count - sentByteCount)
            guard count > 0 else {
                if isClosed { return .ended }
                resumeReader = suspend()
                return .waiting
            }
            buffer.copyBytes(from: backlog[sentByteCount..<sentByteCount + count])
            sentByteCount += count
            if sentByteCount == backlog.count { (backlog, sentByteCount) = ([], 0) }
            return .bytes(count)
        }
    }

    func disconnect() {
        close()
        let callback = lock.withLock {
            defer { onDisconnect = nil }
            return onDisconnect
        }
        if let callback { Task { @MainActor in callback() } }
    }

    private func write(_ frame: [UInt8]) {
        mutateAndResume {
            guard !isClosed else { return }
            if backlog.count > Self.maximumBacklogBytes {
                (backlog, sentByteCount, isClosed) = ([], 0, true)
            } else {
                backlog += frame
            }
        }
    }

    private func mutateAndResume(_ body: () -> Void) {
        let resume = lock.withLock {
            body()
            defer { resumeReader = nil }
            return resumeReader
        }
        resume?()
    }
}
