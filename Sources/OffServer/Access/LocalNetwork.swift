import Foundation

/// Lists this computer's network addresses without sending any traffic.
package enum LocalNetwork {
    /// The name prefixes of container, virtual machine and VPN interfaces, which a phone is unlikely to reach.
    private static let virtualPrefixes = ["docker", "br-", "virbr", "veth", "vmnet", "bridge", "tun", "utun", "wg"]

    /// The IPv4 addresses of the active interfaces, with physical interfaces first.
    package static var addresses: [String] {
        var list: UnsafeMutablePointer<ifaddrs>?
        guard getifaddrs(&list) == 0, let first = list else { return [] }
        defer { freeifaddrs(list) }
        let interfaces = sequence(first: first) { $0.pointee.ifa_next }.compactMap { entry -> (String, String)? in
            guard let address = entry.pointee.ifa_addr, Int32(address.pointee.sa_family) == AF_INET,
                entry.pointee.ifa_flags & UInt32(IFF_UP) != 0
            else { return nil }
            let binaryAddress = UnsafeRawPointer(address).load(as: sockaddr_in.self).sin_addr
            let text = withUnsafeBytes(of: binaryAddress) { $0.map { String($0) }.joined(separator: ".") }
            return (String(cString: entry.pointee.ifa_name), text)
        }
        return ranked(interfaces)
    }

    static func ranked(_ interfaces: [(interface: String, address: String)]) -> [String] {
        let usable = interfaces.filter { !$0.address.hasPrefix("127.") && !$0.address.hasPrefix("169.254.") }
        let isVirtual = { (interface: String) in virtualPrefixes.contains(where: interface.hasPrefix) }
        return (usable.filter { !isVirtual($0.interface) } + usable.filter { isVirtual($0.interface) }).map(\.address)
    }
}
