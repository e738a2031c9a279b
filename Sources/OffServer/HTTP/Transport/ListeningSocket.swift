import Foundation

/// A bound TCP socket. It is bound here because libmicrohttpd does not report why a bind failed.
struct ListeningSocket {
    let descriptor: Int32
    let port: UInt16

    /// Binds the sockets for `options`. Browsers try `::1` first for `localhost`, so an unencrypted server also binds
    /// that address to prevent another account from impersonating it.
    static func all(for options: HTTPServer.Options) throws(HTTPServerError) -> [ListeningSocket] {
        let first = try ListeningSocket(address: options.address, port: options.port)
        guard options.tls == nil, ["127.0.0.1", "0.0.0.0"].contains(options.address) else { return [first] }
        do {
            return [first, try ListeningSocket(address: "::1", port: first.port)]
        } catch {
            // Any other error means that IPv6 is unavailable.
            guard case .portInUse = error else { return [first] }
            defer { close(first.descriptor) }
            guard options.port == 0 else { throw error }
            return try all(for: options)
        }
    }

    private init(address: String, port: UInt16) throws(HTTPServerError) {
        #if os(macOS)
            // On macOS, SO_REUSEADDR lets a specific address and the wildcard address share a port, so both are
            // checked.
            if port != 0, let other = ["127.0.0.1": "0.0.0.0", "0.0.0.0": "127.0.0.1"][address] {
                close(try Self.bindSocket(to: other, port: port))
            }
        #endif
        let descriptor = try Self.bindSocket(to: address, port: port)
        guard listen(descriptor, SOMAXCONN) == 0, let boundPort = Self.port(of: descriptor) else {
            throw Self.makeError(closing: descriptor, address: address, port: port)
        }
        self.descriptor = descriptor
        self.port = boundPort
    }

    /// Whether the socket is still open. It is `false` after closing, even if the descriptor number has been reused.
    var isOpen: Bool { Self.port(of: descriptor) == port }

    static func set(_ option: Int32, level: Int32, to value: Int32, on descriptor: Int32) {
        var value = value
        setsockopt(descriptor, level, option, &value, socklen_t(MemoryLayout<Int32>.size))
    }

    private static func bindSocket(to address: String, port: UInt16) throws(HTTPServerError) -> Int32 {
        var hints = addrinfo()
        hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV
        hints.ai_protocol = Int32(IPPROTO_TCP)
        var addressList: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(address, String(port), &hints, &addressList) == 0, let addressInfo = addressList?.pointee
        else {
            throw .cannotListen(address: address, port: port, reason: "that is not a numeric address")
        }
        defer { freeaddrinfo(addressList) }

        let descriptor = socket(addressInfo.ai_family, addressInfo.ai_socktype, addressInfo.ai_protocol)
        set(SO_REUSEADDR, level: SOL_SOCKET, to: 1, on: descriptor)
        if addressInfo.ai_family == AF_INET6 { set(IPV6_V6ONLY, level: Int32(IPPROTO_IPV6), to: 0, on: descriptor) }
        guard descriptor >= 0, fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0,
            bind(descriptor, addressInfo.ai_addr, addressInfo.ai_addrlen) == 0
        else { throw makeError(closing: descriptor, address: address, port: port) }
        return descriptor
    }

    private static func port(of descriptor: Int32) -> UInt16? {
        Endpoint { getsockname(descriptor, $0, $1) }.map { UInt16(bigEndian: $0.port) }
    }

    private static func makeError(closing descriptor: Int32, address: String, port: UInt16) -> HTTPServerError {
        let errorNumber = errno
        close(descriptor)
        if errorNumber == EADDRINUSE { return .portInUse(port) }
        return .cannotListen(address: address, port: port, reason: String(cString: strerror(errorNumber)).lowercased())
    }
}
