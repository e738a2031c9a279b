@preconcurrency import Dispatch
import Foundation

/// The socket of one connection, for operations that libmicrohttpd does not provide.
struct ClientSocket {
    let descriptor: Int32

    /// The client's numeric address, or an empty string after it has disconnected.
    var peer: String { client?.numericAddress ?? "" }

    /// Whether the other end is on this computer, and belongs to the account that runs Off.
    var isFromOwner: Bool {
        guard let client, let server = Endpoint({ getsockname(descriptor, $0, $1) }) else { return false }
        return SocketOwner.isCurrentUser(at: client, connectedTo: server)
    }

    private var client: Endpoint? { Endpoint { getpeername(descriptor, $0, $1) } }

    func disableNagleAlgorithm() {
        ListeningSocket.set(TCP_NODELAY, level: Int32(IPPROTO_TCP), to: 1, on: descriptor)
    }

    /// Shuts down both directions of the socket. libmicrohttpd then detects this and closes the descriptor.
    func shutDown() {
        shutdown(descriptor, Int32(SHUT_RDWR))
    }

    /// Calls `handler` with a copy of the descriptor whenever it is readable, until the source is cancelled.
    func watch(_ handler: @escaping @Sendable (Int32, any DispatchSourceRead) -> Void) -> (any DispatchSourceRead)? {
        let copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0)
        guard copy >= 0 else { return nil }
        let source = DispatchSource.makeReadSource(fileDescriptor: copy, queue: .global())
        source.setEventHandler { handler(copy, source) }
        source.setCancelHandler { close(copy) }
        source.activate()
        return source
    }

    /// Discards incoming data for up to 2 seconds. Closing a socket with unread data resets the connection, and the
    /// client would not receive the error response.
    func drainBeforeClose() {
        let source = watch { descriptor, source in
            let count = withUnsafeTemporaryAllocation(byteCount: 1 << 18, alignment: 1) {
                recv(descriptor, $0.baseAddress, $0.count, Int32(MSG_DONTWAIT))
            }
            if count == 0 || (count < 0 && errno != EAGAIN) { source.cancel() }
        }
        DispatchQueue.global().asyncAfter(deadline: .now() + 2) { source?.cancel() }
    }
}
