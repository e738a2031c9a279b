/// The dependencies that a host which serves DNS provides to `DNSManager`.
package struct DNSServices: Sendable {
    let cryptography: any Cryptography
    let localAddresses: @Sendable () -> [String]
    let probeListener: @Sendable (DNSAddress) -> DNSError?

    /// - Parameter probeListener: Tries to bind an address, and returns the error if that fails.
    package init(
        cryptography: any Cryptography, localAddresses: @escaping @Sendable () -> [String],
        probeListener: @escaping @Sendable (DNSAddress) -> DNSError?
    ) {
        self.cryptography = cryptography
        self.localAddresses = localAddresses
        self.probeListener = probeListener
    }

    package static let mock = DNSServices(
        cryptography: MockCryptography(), localAddresses: { ["192.168.1.20"] }, probeListener: { _ in nil })
}
