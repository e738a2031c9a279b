import Foundation
import OffDesktop

/// A non-blocking socket that is closed on deinit.
final class Socket: Sendable {
    #if os(Linux)
        static let kinds = (udp: Int32(SOCK_DGRAM.rawValue), tcp: Int32(SOCK_STREAM.rawValue))
    #else
        static let kinds = (udp: SOCK_DGRAM, tcp: SOCK_STREAM)
    #endif

    let descriptor: Int32

    private init(_ descriptor: Int32) {
        self.descriptor = descriptor
        _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
        _ = fcntl(descriptor, F_SETFL, O_NONBLOCK)
    }

    deinit { close(descriptor) }

    static func listening(_ kind: Int32, at address: DNSAddress) throws(DNSError) -> Socket {
        var hints = addrinfo()
        hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV
        var addressList: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(address.host, String(address.port), &hints, &addressList) == 0,
            let addressInfo = addressList?.pointee
        else {
            throw .invalidAddress(address.description)
        }
        defer { freeaddrinfo(addressList) }
        let descriptor = socket(address.family, kind, 0)
        guard descriptor >= 0 else { throw makeError(at: address) }
        let listeningSocket = Socket(descriptor)
        // For UDP this option would let two programs share the port.
        var isReusable: Int32 = kind == kinds.tcp ? 1 : 0
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &isReusable, socklen_t(MemoryLayout<Int32>.size))
        guard bind(descriptor, addressInfo.ai_addr, addressInfo.ai_addrlen) == 0,
            kind == kinds.udp || listen(descriptor, 128) == 0
        else { throw makeError(at: address) }
        return listeningSocket
    }

    func acceptClient() -> (socket: Socket, peer: Peer)? {
        var peer = Peer()
        let client = peer.withAddress { accept(descriptor, $0, $1) }
        return client < 0 ? nil : (Socket(client), peer)
    }

    /// Calls `handler` on `queue` while there is something to read, until the source is cancelled.
    func watch(on queue: DispatchQueue, handler: @escaping @Sendable () -> Void) -> any DispatchSourceRead {
        let source = DispatchSource.makeReadSource(fileDescriptor: descriptor, queue: queue)
        source.setEventHandler(handler: handler)
        source.setCancelHandler { withExtendedLifetime(self) {} }
        source.activate()
        return source
    }

    private static func makeError(at address: DNSAddress) -> DNSError {
        switch errno {
        case EACCES: .portNeedsPrivilege(address)
        case EADDRINUSE: .cannotListen(address, reason: "another program has that port")
        case EADDRNOTAVAIL: .cannotListen(address, reason: "this computer does not have that address just now")
        case let errorNumber: .cannotListen(address, reason: String(cString: strerror(errorNumber)).lowercased())
        }
    }
}

/// The remote address of a datagram or a connection.
struct Peer: Sendable {
    private var storage = sockaddr_in6()
    private var length = socklen_t(MemoryLayout<sockaddr_in6>.size)

    /// The peer's IP address, with port 0.
    var host: DNSAddress {
        let ipv4Address = withUnsafeBytes(of: storage) { $0.load(as: sockaddr_in.self).sin_addr }
        let isIPv4 = Int32(storage.sin6_family) == AF_INET
        let bytes =
            isIPv4
            ? withUnsafeBytes(of: ipv4Address) { Array($0) } : withUnsafeBytes(of: storage.sin6_addr) { Array($0) }
        return DNSAddress(bytes: bytes, port: 0)
    }

    mutating func withAddress<Value>(_ body: (UnsafeMutablePointer<sockaddr>, UnsafeMutablePointer<socklen_t>) -> Value)
        -> Value
    {
        var size = length
        defer { length = size }
        return withUnsafeMutablePointer(to: &storage) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { body($0, &size) }
        }
    }
}
