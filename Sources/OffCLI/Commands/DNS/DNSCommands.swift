import Foundation
import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffRules
import OffStorage

extension Command {
    static let dns = Command(
        name: "dns", summary: "Show the DNS guard, which closes apps on a phone",
        details: "It is off until you add a phone with 'off dns add', or name an address with 'off dns set'."
    ) { invocation in
        try await invocation.report(invocation.loadDNSGuard())
    }

    static let dnsSet = Command(
        name: "dns set", summary: "Answer plain DNS for a router, or choose the upstream",
        details: """
            Off answers private addresses only, and only about the apps' names. A running Off follows within a second. \
            Plain DNS needs an upstream that does not forward those names back to Off.
            """,
        options: [.listen, .upstream],
        examples: ["dns set --listen 192.168.1.20:6353 --upstream 9.9.9.9", "dns set --listen none"]
    ) { invocation in
        guard invocation.has(.listen) || invocation.has(.upstream) else {
            throw ArgumentError("Give --listen, --upstream or both.")
        }
        let (dns, names) = try invocation.loadDNSGuard()
        func address(_ option: Option, unless keyword: String, otherwise currentAddress: DNSAddress?) throws -> String {
            let parsedAddress = try invocation.value(option, expecting: "\(keyword), or \(DNSAddress.expectedText)") {
                $0 == keyword ? "" : DNSAddress($0)?.description
            }
            return parsedAddress ?? currentAddress?.description ?? ""
        }
        try dns.set(
            address: address(.listen, unless: "none", otherwise: dns.setup.forwarding?.address),
            upstream: address(.upstream, unless: "system", otherwise: dns.setup.upstream))
        try dns.error.throwIfPresent()
        try await invocation.report((dns, names))
    }

    static let dnsRecipe = Command(
        name: "dns recipe", summary: "Print the lines that make a resolver forward the apps' names to Off",
        details:
            "Without --unreachable the apps stay open while Off is away, except with Tailscale, which cannot do that.",
        operands: [Operand("PROGRAM", .cases(of: DNSRecipe.self))], options: [.unreachable],
        examples: ["dns recipe dnsmasq", "dns recipe unbound --unreachable closed"]
    ) { invocation in
        guard let recipe = DNSRecipe(rawValue: invocation.operands[0]) else {
            throw ArgumentError("There are recipes for \(DNSRecipe.allCases.map(\.rawValue).listed()).")
        }
        let (dns, names) = try invocation.loadDNSGuard()
        let choice: WhenUnreachable = invocation.choice(.unreachable) ?? (recipe == .tailscale ? .closed : .open)
        guard let text = dns.text(of: recipe, whenUnreachable: choice, names: names) else {
            return try dns.error.throwIfPresent()
        }
        let steps = recipe.steps(whenUnreachable: choice)
        try invocation.console.report(["recipe": text, "steps": steps]) { text.trimmed }
        if !invocation.console.outputsJSON { invocation.console.warn(steps) }
    }

    static let dnsStop = Command(
        name: "dns stop", summary: "Turn the DNS guard off, and forget its phones",
        details:
            "First take the profile off each phone and the recipe out of your resolver, or the apps may stay closed."
    ) { invocation in
        guard let dns = try invocation.managers(for: [.dns]).dns else { throw DNSError.dnsOff }
        dns.turnOff()
        try dns.error.throwIfPresent()
        try invocation.console.report(["on": false]) {
            "The DNS guard is off. Remove each phone's profile and your resolver's recipe, or the apps may stay closed."
        }
    }
}

extension Option {
    static let unreachable = Option(
        "unreachable", "STATE", .cases(of: WhenUnreachable.self), help: "How the apps are while Off cannot be reached")
    fileprivate static let listen = Option(
        "listen", "ADDRESS", help: "This computer's private address, with a port unless it is 53; or none")
    fileprivate static let upstream = Option(
        "upstream", "ADDRESS", help: "The resolver to ask about open apps; or system")
}

extension Invocation {
    @MainActor
    func loadDNSGuard() throws -> (dns: DNSManager, names: DNSNames) {
        let managers = try managers(for: [.dns, .gate])
        guard let dns = managers.dns else { throw DNSError.dnsOff }
        try dns.failure.throwIfPresent()
        return (dns, DNSNames(gate: managers.gate.current, at: managers.clock.now))
    }

    @MainActor
    func findRunningServer() async throws -> RunningServer? {
        guard let text = try await ServerLock.getAnnouncement(in: dataDirectory().url) else { return nil }
        return RunningServer(lockText: text)
    }

    /// Returns the running server. If there is none, marks `dns` as stopped, because no lookups are answered.
    @MainActor
    @discardableResult
    func server(for dns: DNSManager) async throws -> RunningServer? {
        let server = try await findRunningServer()
        if server == nil { dns.markServerStopped() }
        return server
    }

    @MainActor
    fileprivate func report(_ state: (dns: DNSManager, names: DNSNames)) async throws {
        let (dns, names) = state
        let (setup, server) = (dns.setup, try await server(for: dns))
        let report = DNSReport(
            on: setup.isOn, running: server != nil, arriving: dns.areLookupsArriving(at: names.now),
            devices: setup.devices.map { DNSDeviceReport($0) }, listen: setup.forwarding?.address,
            lastForwardedAt: setup.forwarding?.lastLookupAt, upstream: setup.upstream, closed: names.closed,
            gaps: names.gaps, outdated: dns.listOutdatedExports(endpoint: server?.endpoint, names: names))
        try console.report(report) {
            guard setup.isOn else { return "The DNS guard is off. Set it up in Settings, or see 'off dns --help'." }
            var rows = setup.devices.map {
                (label: "\($0.id)", value: "\($0.name). \(dns.lastLookup(by: .device($0.id), seenAt: .now))")
            }
            if let address = report.listen {
                rows.append(("Plain DNS", "\(address). \(dns.lastLookup(by: .forwarder, seenAt: .now))"))
            }
            rows.append(("Upstream", setup.upstream?.description ?? "This computer's resolver"))
            rows.append(("Closed now", report.closed.isEmpty ? "Nothing" : report.closed.map(\.name).listed()))
            let stoppedWarning = report.running ? [] : ["Off is not running, so no lookup is answered."]
            return ([console.formatTable(rows)] + stoppedWarning + report.outdated + report.gaps).joined(
                separator: "\n")
        }
    }
}

private struct DNSReport: Encodable {
    let on: Bool
    let running: Bool
    let arriving: Bool
    let devices: [DNSDeviceReport]
    @Nullable var listen: DNSAddress?
    @Nullable var lastForwardedAt: Date?
    @Nullable var upstream: DNSAddress?
    let closed: [AppOrSite]
    let gaps: [String]
    let outdated: [String]

    private enum CodingKeys: String, CodingKey {
        case on = "on"
        case running = "running"
        case arriving = "arriving"
        case devices = "devices"
        case listen = "listen"
        case lastForwardedAt = "lastForwardedAt"
        case upstream = "upstream"
        case closed = "closed"
        case gaps = "gaps"
        case outdated = "outdated"
    }
}
