import Foundation
import OffFoundation

/// The IP address and port of a DNS server.
package struct DNSAddress: Hashable, TextCodable, Sendable {
    package static let expectedText = "a numeric address such as 192.168.1.20, 192.168.1.20:6353 or [fd00::20]:53"
    package static let standardPort: UInt16 = 53
    private static let mappedPrefix = [UInt8](repeating: 0, count: 10) + [0xFF, 0xFF]

    /// The 4 or 16 address bytes. An IPv4-mapped IPv6 address is stored as 4 bytes.
    package let bytes: [UInt8]
    package let port: UInt16

    package init(bytes: [UInt8], port: UInt16) {
        self.bytes = bytes.count == 16 && bytes.starts(with: Self.mappedPrefix) ? bytes.suffix(4) : bytes
        self.port = port
    }

    package init?(_ text: String) {
        var (host, port) = (text.trimmed, Optional(Self.standardPort))
        if let parts = host.wholeMatch(of: #/\[(.+)\](?::(\d+))?/#) ?? host.wholeMatch(of: #/([^:]+)(?::(\d+))?/#) {
            (host, port) = (String(parts.1), parts.2.map { UInt16($0) } ?? port)
        }
        var bytes = [UInt8](repeating: 0, count: host.contains(":") ? 16 : 4)
        guard let port, port != 0, !host.contains("\0"),
            inet_pton(bytes.count == 4 ? AF_INET : AF_INET6, host, &bytes) == 1
        else { return nil }
        self.init(bytes: bytes, port: port)
    }

    package var family: Int32 { bytes.count == 4 ? AF_INET : AF_INET6 }

    /// The IP address as text, without the port.
    package var host: String {
        var text = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
        inet_ntop(family, bytes, &text, socklen_t(INET6_ADDRSTRLEN))
        return String(decoding: text.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }

    package var description: String { bytes.count == 4 ? "\(host):\(port)" : "[\(host)]:\(port)" }

    /// Whether the address is loopback or in a range that is not publicly routable, including Tailscale's.
    package var isPrivate: Bool {
        switch (bytes.count, bytes[0], bytes[1]) {
        case (4, 10, _), (4, 127, _), (4, 172, 16...31), (4, 192, 168), (4, 169, 254), (4, 100, 64...127): true
        case (16, 0xFC...0xFD, _), (16, 0xFE, 0x80...0xBF): true
        default: bytes == [UInt8](repeating: 0, count: 15) + [1]
        }
    }
}
