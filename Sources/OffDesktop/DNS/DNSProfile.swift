import Foundation
import OffFoundation

/// An iOS configuration profile that routes lookups for `domains` only to Off.
package struct DNSProfile: Sendable {
    package static let fileName = "off-dns.mobileconfig"
    package static let mediaType = "application/x-apple-aspen-config"
    /// The identifier is constant, so that installing a profile replaces the previous one.
    private static let identifier = "app.off.dns"

    let device: DNSDevice
    let address: String
    let domains: [String]

    func data() throws -> Data {
        let url = address + device.path
        // Failing over needs iOS 26. Before it, only the probe helps, which is tried when the network changes.
        let failsOpen = device.whenUnreachable == .open
        let rules = [["Action": "Connect", "URLStringProbe": url + DNSDevice.readySuffix], ["Action": "Disconnect"]]
        let dnsPayload = Payload(
            type: "com.apple.dnsSettings.managed", identifier: "\(Self.identifier).settings",
            uuid: RecordID().description,
            dnsSettings: DNSSettings(serverURL: url, domains: domains, allowsFailover: failsOpen ? true : nil),
            onDemandRules: failsOpen ? rules : nil)
        let summary =
            "Has \(device.name) ask Off, on your own computer, for the addresses of social apps. No other lookup goes "
            + "there. While Off cannot be reached, those apps stay \(device.whenUnreachable.rawValue)."
        let profile = Payload(
            type: "Configuration", identifier: Self.identifier, uuid: device.id.description, summary: summary,
            content: [dnsPayload])
        let encoder = PropertyListEncoder()
        encoder.outputFormat = .xml
        return try encoder.encode(profile)
    }
}

private struct Payload: Encodable {
    enum CodingKeys: String, CodingKey {
        case type = "PayloadType"
        case identifier = "PayloadIdentifier"
        case uuid = "PayloadUUID"
        case version = "PayloadVersion"
        case displayName = "PayloadDisplayName"
        case summary = "PayloadDescription"
        case content = "PayloadContent"
        case dnsSettings = "DNSSettings"
        case onDemandRules = "OnDemandRules"
    }

    let type: String
    let identifier: String
    let uuid: String
    let version = 1
    let displayName = "Off DNS guard"
    var summary: String?
    var content: [Payload]?
    var dnsSettings: DNSSettings?
    var onDemandRules: [[String: String]]?
}

private struct DNSSettings: Encodable {
    enum CodingKeys: String, CodingKey {
        case dnsProtocol = "DNSProtocol"
        case serverURL = "ServerURL"
        case domains = "SupplementalMatchDomains"
        case allowsFailover = "AllowFailover"
    }

    let dnsProtocol = "HTTPS"
    let serverURL: String
    let domains: [String]
    let allowsFailover: Bool?
}
