import Foundation
import Testing

@testable import OffServer

/// `Tests/EndToEnd/Command/test_other_account.py` covers a real second account.
@Suite final class SocketOwnerTests {
    private let listeners: [ListeningSocket]

    init() throws { listeners = try ListeningSocket.all(for: HTTPServer.Options()) }
    deinit { for listener in listeners { close(listener.descriptor) } }

    private func acceptClient() -> ClientSocket { ClientSocket(descriptor: accept(listeners[0].descriptor, nil, nil)) }

    @Test func sameUserClientIsOwnerUntilClosed() throws {
        var client: RawClient? = try RawClient(port: listeners[0].port)
        let socket = acceptClient()
        defer { close(socket.descriptor) }
        withExtendedLifetime(client) { #expect(socket.isFromOwner) }
        client = nil
        #expect(socket.peer == "127.0.0.1")
        #expect(!socket.isFromOwner)
    }

    @Test func listenerOnClientPortIsNotMatched() throws {
        let listener = try #require(Endpoint { getsockname(listeners[0].descriptor, $0, $1) })
        let server = Endpoint(address: [127, 0, 0, 1], port: UInt16(6330).bigEndian)
        #expect(!SocketOwner.isCurrentUser(at: listener, connectedTo: server))
    }

    @Test func failedLookupReturnsFalse() {
        let unboundEndpoint = Endpoint(address: [127, 0, 0, 1], port: 0)
        #expect(!SocketOwner.isCurrentUser(at: unboundEndpoint, connectedTo: unboundEndpoint))
        #expect(!ClientSocket(descriptor: -1).isFromOwner)
    }

    @Test func mappedIPv4AddressIsNormalized() {
        let mapped: [UInt8] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 127, 0, 0, 1]
        #expect(Endpoint(address: mapped, port: 0).numericAddress == "127.0.0.1")
        #expect(Endpoint(address: [UInt8](repeating: 0, count: 15) + [1], port: 0).numericAddress == "::1")
    }
}
