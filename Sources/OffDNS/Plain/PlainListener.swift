import Foundation
import OffDesktop

/// Serves DNS over UDP and TCP at one address. Public clients and rate-limited queries receive no response.
///
/// All state is confined to `queue`. Only queries within the limits reach the main actor.
final class PlainListener: @unchecked Sendable {
    typealias Responder = @MainActor @Sendable (Query) async -> [UInt8]?

    static let connectionLimit = (perClientLimit: 24, totalLimit: 64)

    let address: DNSAddress

    private let queue = DispatchQueue(label: "dns")
    private let respond: Responder
    private var sources: [any DispatchSourceRead] = []
    private var connections: [StreamConnection] = []
    private var rateLimit = RateLimit<DNSAddress>()
    /// The buffer is one byte larger than the maximum query, so that oversized queries can be detected.
    private var buffer = [UInt8](repeating: 0, count: Query.byteLimit + 1)

    /// Binds `address` and serves queries until `stop()`.
    init(at address: DNSAddress, respond: @escaping Responder) throws(DNSError) {
        self.address = address
        self.respond = respond
        let (udp, tcp) = try Self.sockets(at: address)
        queue.sync {
            sources = [
                udp.watch(on: queue) { self.receive(on: udp) }, tcp.watch(on: queue) { self.accept(on: tcp) },
            ]
        }
    }

    static func sockets(at address: DNSAddress) throws(DNSError) -> (udp: Socket, tcp: Socket) {
        try (.listening(Socket.kinds.udp, at: address), .listening(Socket.kinds.tcp, at: address))
    }

    func stop() {
        queue.sync {
            for source in sources { source.cancel() }
            for connection in connections { connection.end() }
            (sources, connections) = ([], [])
        }
    }

    private func receive(on socket: Socket) {
        // The batch size is bounded so that a UDP flood cannot starve TCP clients or `stop()`.
        for _ in 0..<64 {
            var peer = Peer()
            let count = peer.withAddress { recvfrom(socket.descriptor, &buffer, Query.byteLimit + 1, 0, $0, $1) }
            guard count >= 0 else { return }
            handleMessage(buffer[..<count], from: peer.host, isUDP: true) { [weak socket, peer] response in
                var peer = peer
                guard let socket, let response else { return }
                _ = peer.withAddress { sendto(socket.descriptor, response, response.count, 0, $0, $1.pointee) }
            }
        }
    }

    private func accept(on listening: Socket) {
        guard let (socket, peer) = listening.acceptClient() else { return }
        let host = peer.host
        connections.removeAll(where: \.isClosed)
        guard host.isPrivate, connections.count < Self.connectionLimit.totalLimit,
            connections.count(where: { $0.host == host }) < Self.connectionLimit.perClientLimit
        else { return }
        connections.append(
            StreamConnection(socket, host: host, queue: queue) { [weak self] in
                self?.handleMessage($0, from: host, isUDP: false, then: $1)
            }
        )
    }

    /// Handles one message. `send` is called once, on any thread, with `nil` if no response is to be sent.
    private func handleMessage(
        _ bytes: ArraySlice<UInt8>, from host: DNSAddress, isUDP: Bool,
        then send: @escaping @Sendable ([UInt8]?) -> Void
    ) {
        guard host.isPrivate, rateLimit.tryAcquire(host), let query = Query(Array(bytes), isUDP: isUDP) else {
            return send(nil)
        }
        if let errorResponse = query.errorResponse { return send(errorResponse.bytes(answering: query)) }
        Task { @MainActor in send(await respond(query)) }
    }
}
