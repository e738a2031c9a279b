import Foundation
import OffDesktop

/// A DNS connection over TCP, where each message has a two-byte length prefix. Responses are sent in completion order.
///
/// All state is confined to the listener's queue.
final class StreamConnection: @unchecked Sendable {
    typealias MessageHandler = @Sendable (ArraySlice<UInt8>, _ send: @escaping @Sendable ([UInt8]?) -> Void) -> Void

    /// The time limit for receiving each complete message. Partial data does not extend it.
    static let timeoutSeconds = 10.0

    let host: DNSAddress
    private(set) var isClosed = false

    private let queue: DispatchQueue
    private let handleMessage: MessageHandler
    private let timer: any DispatchSourceTimer
    private var socket: Socket?
    private var reader: (any DispatchSourceRead)?
    private var received: [UInt8] = []
    private var pendingResponseCount = 0

    init(_ socket: Socket, host: DNSAddress, queue: DispatchQueue, handleMessage: @escaping MessageHandler) {
        self.socket = socket
        self.host = host
        self.queue = queue
        self.handleMessage = handleMessage
        timer = DispatchSource.makeTimerSource(queue: queue)
        timer.setEventHandler { [weak self] in self?.end() }
        timer.schedule(deadline: .now() + Self.timeoutSeconds)
        timer.activate()
        reader = socket.watch(on: queue) { [weak self] in self?.read() }
    }

    func end() {
        timer.cancel()
        reader?.cancel()
        (isClosed, socket, reader, received) = (true, nil, nil, [])
    }

    private func read() {
        guard let socket else { return }
        var chunk = [UInt8](repeating: 0, count: Query.byteLimit)
        let count = recv(socket.descriptor, &chunk, Query.byteLimit, 0)
        guard count > 0 else {
            guard count == 0 || (errno != EAGAIN && errno != EINTR) else { return }
            // A client may half-close the connection and still wait for pending responses.
            reader?.cancel()
            reader = nil
            return pendingResponseCount == 0 ? end() : ()
        }
        received += chunk[..<count]
        while received.count >= 2 {
            let length = Int(received[0]) << 8 | Int(received[1])
            guard length <= Query.byteLimit else { return end() }
            guard received.count >= 2 + length else { return }
            timer.schedule(deadline: .now() + Self.timeoutSeconds)
            pendingResponseCount += 1
            handleMessage(received[2..<2 + length]) { response in self.queue.async { self.write(response) } }
            received.removeFirst(2 + length)
        }
    }

    /// Sends `response`. Closes the connection if it is `nil` or if the client's receive buffer is full.
    private func write(_ response: [UInt8]?) {
        guard let socket, let response else { return end() }
        let framed = [UInt8(response.count >> 8), UInt8(response.count & 0xFF)] + response
        pendingResponseCount -= 1
        let isSent = send(socket.descriptor, framed, framed.count, 0) == framed.count
        if !isSent || (reader == nil && pendingResponseCount == 0) { end() }
    }
}
