/// An IP address range that is not publicly routable.
package struct PrivateRange: Sendable {
    /// The RFC 1918 ranges, the shared address space that Tailscale uses, loopback and IPv6 unique local addresses.
    package static let all = [
        PrivateRange([10, 0, 0, 0], bits: 8), PrivateRange([172, 16, 0, 0], bits: 12),
        PrivateRange([192, 168, 0, 0], bits: 16), PrivateRange([100, 64, 0, 0], bits: 10),
        PrivateRange([127, 0, 0, 0], bits: 8), PrivateRange([0xFC] + Array(repeating: 0, count: 15), bits: 7),
    ]

    package let start: [UInt8]
    package let mask: [UInt8]

    private init(_ start: [UInt8], bits: Int) {
        self.start = start
        mask = start.indices.map { ~(0xFF >> max(bits - 8 * $0, 0)) }
    }

    /// Returns the four bytes of `address`, or `nil` if it is not a private IPv4 address.
    package static func bytes(of address: String) -> [UInt8]? {
        let parts = address.split(separator: ".", omittingEmptySubsequences: false)
        let bytes = parts.compactMap { UInt8($0) }
        guard parts.count == 4, bytes.count == 4 else { return nil }
        return all.contains { zip(bytes, $0.mask).map(&) == $0.start } ? bytes : nil
    }
}
