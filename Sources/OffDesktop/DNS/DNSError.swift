import OffFoundation

package enum DNSError: ManagerError, Equatable {
    case dnsOff
    case invalidAddress(String)
    case addressNotPrivate(DNSAddress)
    case upstreamNeeded
    case upstreamIsOff
    case cannotListen(DNSAddress, reason: String)
    case portNeedsPrivilege(DNSAddress)
    case notListening
    case needsStandardPort
    case cannotFallBack
    case needsEncryption
    case deviceNameTooLong
    case tooManyDevices
    case unknownDevice
    case dnsDamaged(path: String)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .dnsOff: "dnsOff"
        case .invalidAddress: "invalidAddress"
        case .addressNotPrivate: "addressNotPrivate"
        case .upstreamNeeded: "upstreamNeeded"
        case .upstreamIsOff: "upstreamIsOff"
        case .cannotListen: "cannotListen"
        case .portNeedsPrivilege: "portNeedsPrivilege"
        case .notListening: "notListening"
        case .needsStandardPort: "needsStandardPort"
        case .cannotFallBack: "cannotFallBack"
        case .needsEncryption: "needsEncryption"
        case .deviceNameTooLong: "deviceNameTooLong"
        case .tooManyDevices: "tooManyDevices"
        case .unknownDevice: "unknownDevice"
        case .dnsDamaged: "dnsDamaged"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .dnsOff: "The guard is switched off in config.json, and the DNS guard with it."
        case .invalidAddress(let text): "\(text.quoted) is not \(DNSAddress.expectedText)."
        case .addressNotPrivate(let address):
            "\(address.host) is not a private address. Name this computer’s own address on your network or in Tailscale."
        case .upstreamNeeded:
            "Name the resolver that Off should ask about open apps. It must be one that does not forward them to Off, "
                + "and this computer’s own usually does."
        case .upstreamIsOff: "Off cannot ask itself about open apps. Name another resolver."
        case .cannotListen(let address, let reason): "Off cannot answer DNS at \(address): \(reason)."
        case .portNeedsPrivilege(let address):
            "This account may not listen on port \(address.port). Use a port such as 6353, or on Linux allow it with: "
                + "sudo sysctl net.ipv4.ip_unprivileged_port_start=\(address.port)"
        case .notListening: "Off does not answer plain DNS yet. Name an address for it first."
        case .needsStandardPort: "Tailscale sends lookups only to port 53. Have Off answer on that port."
        case .cannotFallBack: "Tailscale has no second choice of resolver, so the apps stay closed while Off is away."
        case .needsEncryption:
            "A profile needs the encrypted address at which your phone reaches Off. Turn that on in Settings, under "
                + "Phone and devices, and keep Off running."
        case .deviceNameTooLong: AccessError.deviceNameTooLong.errorDescription
        case .tooManyDevices: "The DNS guard has \(DNSDevice.limit) phones, which is the limit. Remove one first."
        case .unknownDevice: "The DNS guard has no phone with that id. It may have been removed already."
        case .dnsDamaged(let path):
            "\(path) cannot be read. It holds only the DNS guard’s setup: turn the guard off, and set it up again."
        case .storage(let error): error.errorDescription
        }
    }
}
