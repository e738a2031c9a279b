import Foundation

extension URL {
    /// Whether the host is a loopback name or address. It makes no DNS query.
    package var isLoopback: Bool {
        isLoopback(hosts: String(decoding: FileManager.default.contents(atPath: "/etc/hosts") ?? Data(), as: UTF8.self))
    }

    /// - Parameter hosts: The contents of a hosts file. Debian maps the machine's host name to a loopback address.
    package func isLoopback(hosts: String) -> Bool {
        let name = (host(percentEncoded: false) ?? "").lowercased().trimmingCharacters(in: ["[", "]", "."])
        if name == "localhost" || name.hasSuffix(".localhost") || Self.isLoopback(address: name) { return true }
        return hosts.lowercased().split(whereSeparator: \.isNewline).contains { line in
            let fields = line.prefix { $0 != "#" }.split(whereSeparator: \.isWhitespace).map(String.init)
            return fields.dropFirst().contains(name) && Self.isLoopback(address: fields[0])
        }
    }

    /// Also accepts the unspecified address (all zeros), because a connection to it reaches the local machine.
    private static func isLoopback(address text: String) -> Bool {
        var (ipv4Address, ipv6Address) = (in_addr(), in6_addr())
        if inet_aton(text, &ipv4Address) == 1 {
            return ipv4Address.s_addr == 0 || UInt32(bigEndian: ipv4Address.s_addr) >> 24 == 127
        }
        guard inet_pton(AF_INET6, String(text.prefix { $0 != "%" }), &ipv6Address) == 1 else { return false }
        let bytes = withUnsafeBytes(of: ipv6Address) { Array($0) }
        let mappedLoopback = [UInt8](repeating: 0, count: 10) + [255, 255, 127]
        return bytes.starts(with: mappedLoopback) || (bytes.dropLast().allSatisfy { $0 == 0 } && bytes[15] <= 1)
    }
}
