import Foundation
import OffDesktop
import OffFoundation
import OffStorage

extension Command {
    static let dnsAdd = Command(
        name: "dns add", summary: "Give a phone a secret address for DNS over HTTPS",
        details:
            "Without --unreachable the apps stay open while Off is away. 'off dns profile' writes an iPhone's profile.",
        options: [.phoneName, .unreachable], examples: ["dns add --name iPhone --unreachable closed"]
    ) { invocation in
        let dns = try invocation.loadDNSGuard().dns
        let endpoint = try await invocation.findRunningServer()?.endpoint
        guard
            let device = dns.addDevice(
                named: invocation.text(.phoneName) ?? "", whenUnreachable: invocation.choice(.unreachable) ?? .open)
        else { return try dns.error.throwIfPresent() }
        let url = endpoint.flatMap { $0.isEncrypted ? $0.address + device.path : nil }
        try invocation.console.report(DNSDeviceReport(device, path: device.path, url: url)) {
            let location =
                url ?? "\(device.path) on Off's encrypted address. It has none until you run: off serve --lan"
            return "\(device.name) can ask at \(location)\nFor an iPhone's profile, run: off dns profile \(device.id)"
        }
    }

    static let dnsProfile = Command(
        name: "dns profile", summary: "Write the profile that sends an iPhone's lookups of the apps to Off",
        details: "ID is shown by 'off dns'. Off must be running, encrypted, and the iPhone must trust its certificate.",
        operands: [Operand("ID")], options: [.profileOutput, .unreachable]
    ) { invocation in
        let file = invocation.path(.profileOutput) ?? URL(filePath: DNSProfile.fileName).absoluteURL
        // Checked first, because making a profile records it as the phone's latest.
        try OutputFormat.dnsProfile.requireReplaceable(file)
        let (dns, names) = try invocation.loadDNSGuard()
        let (device, endpoint) = (try invocation.device(in: dns), try await invocation.findRunningServer()?.endpoint)
        guard
            let profile = dns.profile(
                for: device.id, whenUnreachable: invocation.choice(.unreachable), endpoint: endpoint, names: names)
        else { return try dns.error.throwIfPresent() }
        try await invocation.save(profile, to: file, as: .dnsProfile)
        try invocation.console.report(["file": file.path]) {
            "Wrote \(file.path). Open it on the iPhone, and install it in Settings."
        }
    }

    static let dnsRevoke = Command(
        name: "dns revoke", summary: "End a phone's secret address",
        details: "ID is shown by 'off dns'. Take the profile off the phone too, or the apps may stay closed there.",
        operands: [Operand("ID")]
    ) { invocation in
        let dns = try invocation.loadDNSGuard().dns
        let device = try invocation.device(in: dns)
        dns.revoke(device.id)
        try dns.error.throwIfPresent()
        try invocation.console.report(["revoked": DNSDeviceReport(device)]) {
            "Off no longer answers lookups from \(device.name). Remove its profile, or the apps may stay closed there."
        }
    }
}

extension Option {
    fileprivate static let phoneName = Option("name", "NAME", help: "What to call the phone")
    fileprivate static let profileOutput = Option("output", "FILE", .file, help: "Where to write it")
}

extension Invocation {
    @MainActor
    fileprivate func device(in dns: DNSManager) throws -> DNSDevice {
        guard let device = dns.setup.devices.first(where: { $0.id == RecordID(operands[0]) }) else {
            throw DNSError.unknownDevice
        }
        return device
    }
}

struct DNSDeviceReport: Encodable {
    let id: RecordID
    let name: String
    let unreachable: WhenUnreachable
    @Nullable var lastLookupAt: Date?
    let path: String?
    let url: String?

    init(_ device: DNSDevice, path: String? = nil, url: String? = nil) {
        (id, name, unreachable, self.path, self.url) = (device.id, device.name, device.whenUnreachable, path, url)
        _lastLookupAt = Nullable(wrappedValue: device.lastLookupAt)
    }

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case name = "name"
        case unreachable = "unreachable"
        case lastLookupAt = "lastLookupAt"
        case path = "path"
        case url = "url"
    }
}
