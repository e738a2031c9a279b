import Foundation
import OffFoundation

/// Whether apps are open or blocked while a phone cannot connect to Off.
package enum WhenUnreachable: String, CaseIterable, Codable, Sendable {
    case open = "open"
    case closed = "closed"
}

/// A phone that uses DNS over HTTPS, with its own secret URL path.
package struct DNSDevice: Identifiable, Codable, Equatable, Sendable {
    package static let limit = 20
    package static let pathPrefix = "/dns-query/"
    /// The suffix of the health check, which returns HTTP 200 while `path` is valid.
    package static let readySuffix = "/ready"

    package let id: RecordID
    package let name: String
    package internal(set) var whenUnreachable: WhenUnreachable
    /// The time of the last lookup, accurate to one minute.
    package internal(set) var lastLookupAt: Date?
    let secret: String
    /// The address and sites in the device's latest profile.
    var lastExport: DNSConfigurationExport?

    package var path: String { Self.pathPrefix + secret }

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case name = "name"
        case whenUnreachable = "whenUnreachable"
        case lastLookupAt = "lastLookupAt"
        case secret = "secret"
        case lastExport = "given"
    }
}

/// The plain DNS configuration for a resolver that forwards app domains.
package struct DNSForwarding: Codable, Equatable, Sendable {
    package let address: DNSAddress
    /// The time of the last forwarded lookup, accurate to one minute.
    package internal(set) var lastLookupAt: Date?
    /// The address and sites in the latest recipe.
    var lastExport: DNSConfigurationExport?

    private enum CodingKeys: String, CodingKey {
        case address = "address"
        case lastLookupAt = "lastLookupAt"
        case lastExport = "given"
    }
}

/// The values in an exported profile or recipe that can become outdated.
struct DNSConfigurationExport: Codable, Equatable, Sendable {
    let address: String
    let sites: Set<String>
    /// `true` if the exported configuration contains sites that were erased from this computer.
    var hasErasedSites: Bool?

    private enum CodingKeys: String, CodingKey {
        case address = "address"
        case sites = "sites"
        case hasErasedSites = "hasErasedSites"
    }
}

/// The DNS guard's configuration on this computer. The guard is off if it has no `devices` and no `forwarding`.
package struct DNSSetup: Codable, Equatable, Sendable {
    /// The devices, sorted from oldest to newest.
    package internal(set) var devices: [DNSDevice] = []
    package internal(set) var forwarding: DNSForwarding?
    /// The upstream resolver for open names, or `nil` for the system resolver.
    package internal(set) var upstream: DNSAddress?
    /// Every site in any exported profile or recipe. Clients still forward these after they are removed from the plan.
    var exportedSites: Set<String> = []

    package init() {}

    package var isOn: Bool { !devices.isEmpty || forwarding != nil }

    /// Whether a phone or resolver still sends lookups for sites whose names were erased.
    var hasErasedSites: Bool {
        (devices.map(\.lastExport) + [forwarding?.lastExport]).contains { $0?.hasErasedSites == true }
    }

    mutating func eraseSites() {
        guard !exportedSites.isEmpty else { return }
        func redact(_ handout: DNSConfigurationExport?) -> DNSConfigurationExport? {
            handout.map { DNSConfigurationExport(address: $0.address, sites: [], hasErasedSites: true) }
        }
        for index in devices.indices { devices[index].lastExport = redact(devices[index].lastExport) }
        forwarding = forwarding.map {
            DNSForwarding(address: $0.address, lastLookupAt: $0.lastLookupAt, lastExport: redact($0.lastExport))
        }
        exportedSites = []
    }

    subscript(lastLookupOf client: DNSClient) -> Date? {
        get {
            guard case .device(let id) = client else { return forwarding?.lastLookupAt }
            return devices.first { $0.id == id }?.lastLookupAt
        }
        set {
            if client == .forwarder { forwarding?.lastLookupAt = newValue }
            for index in devices.indices where client == .device(devices[index].id) {
                devices[index].lastLookupAt = newValue
            }
        }
    }

    private enum CodingKeys: String, CodingKey {
        case devices = "devices"
        case forwarding = "forwarding"
        case upstream = "upstream"
        case exportedSites = "givenSites"
    }
}

/// The source of a lookup.
package enum DNSClient: Hashable, Sendable {
    case device(RecordID)
    case forwarder
}
