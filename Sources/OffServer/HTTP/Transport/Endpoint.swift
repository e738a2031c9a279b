import Foundation

/// A TCP address and port in network byte order. An IPv4-mapped IPv6 address is normalized to IPv4.
struct Endpoint: Equatable {
    private static let mappedPrefix = [UInt8](repeating: 0, count: 10) + [0xFF, 0xFF]

    /// The address bytes: 4 for IPv4 or 16 for IPv6.
    let address: [UInt8]
    let port: UInt16

    init(address: some Sequence<UInt8>, port: UInt16) {
        let bytes = Array(address)
        self.address = bytes.starts(with: Self.mappedPrefix) ? bytes.suffix(4) : bytes
        self.port = port
    }

    /// - Parameter read: `getpeername` or `getsockname`.
    init?(_ read: (UnsafeMutablePointer<sockaddr>, UnsafeMutablePointer<socklen_t>) -> Int32) {
        var ipv6Address = sockaddr_in6()
        var length = socklen_t(MemoryLayout<sockaddr_in6>.size)
        let status = withUnsafeMutablePointer(to: &ipv6Address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { read($0, &length) }
        }
        guard status == 0 else { return nil }
        let ipv4Address = withUnsafeBytes(of: ipv6Address) { $0.load(as: sockaddr_in.self) }
        switch Int32(ipv6Address.sin6_family) {
        case AF_INET:
            self.init(address: withUnsafeBytes(of: ipv4Address.sin_addr) { Array($0) }, port: ipv4Address.sin_port)
        case AF_INET6:
            self.init(address: withUnsafeBytes(of: ipv6Address.sin6_addr) { Array($0) }, port: ipv6Address.sin6_port)
        default: return nil
        }
    }

    var family: Int32 { address.count == 4 ? AF_INET : AF_INET6 }

    /// The address as text, such as `127.0.0.1` or `::1`.
    var numericAddress: String {
        var text = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
        inet_ntop(family, address, &text, socklen_t(INET6_ADDRSTRLEN))
        return String(decoding: text.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }
}
