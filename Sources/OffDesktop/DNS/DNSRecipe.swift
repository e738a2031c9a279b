/// A resolver that can forward app domains to Off, with its configuration format.
package enum DNSRecipe: String, CaseIterable, Sendable {
    case pihole = "pihole"
    case adguard = "adguard"
    case dnsmasq = "dnsmasq"
    /// A separate recipe, as an older dnsmasq does not start with a negative trust anchor in its configuration.
    case dnsmasqDNSSEC = "dnsmasq-dnssec"
    case unbound = "unbound"
    case tailscale = "tailscale"

    package var name: String {
        switch self {
        case .pihole: "Pi-hole"
        case .adguard: "AdGuard Home"
        case .dnsmasq: "dnsmasq or OpenWrt"
        case .dnsmasqDNSSEC: "dnsmasq 2.92 or later, with DNSSEC"
        case .unbound: "Unbound"
        case .tailscale: "Tailscale"
        }
    }

    package var fileName: String {
        "off-\(rawValue).\([.dnsmasq, .dnsmasqDNSSEC, .unbound].contains(self) ? "conf" : "txt")"
    }

    /// Returns the instructions for installing the configuration.
    package func steps(whenUnreachable: WhenUnreachable) -> String {
        switch self {
        case .pihole:
            "Run this command on an up-to-date Pi-hole. It replaces misc.dnsmasq_lines, so add any lines that you have "
                + "there to it. Set dns.cache.optimizer to -1, or Pi-hole repeats expired answers for an hour."
        case .adguard:
            "In AdGuard Home, open DNS settings and add these lines to the upstream servers. "
                + (whenUnreachable == .open ? "Name a fallback server too." : "Leave the fallback servers empty.")
                + " Keep optimistic caching off."
        case .dnsmasq, .dnsmasqDNSSEC:
            "Put these lines in dnsmasq’s configuration, such as /etc/dnsmasq.d/off.conf, and restart it."
        case .unbound: "Save these lines as /etc/unbound/unbound.conf.d/off.conf, and restart Unbound."
        case .tailscale:
            "In Tailscale’s admin console, under DNS, add Off as a custom nameserver restricted to each domain that "
                + "you need. Or send these lines to its API for split DNS."
        }
    }

    func makeConfiguration(for domains: [String], to serverAddress: DNSAddress, otherwise fallback: DNSAddress?)
        throws(DNSError) -> String
    {
        var lines: [String]
        switch self {
        case .pihole, .dnsmasq, .dnsmasqDNSSEC:
            // Without `strict-order`, dnsmasq would use the fastest server.
            let servers = [serverAddress] + (fallback.map { [$0] } ?? [])
            lines = fallback == nil ? [] : ["strict-order"]
            lines += domains.flatMap { domain in servers.map { "server=/\(domain)/\($0.host)#\($0.port)" } }
            // From 2.92, dnsmasq validates forwarded domains. An anchor with no key exempts Off's unsigned answers.
            if self != .dnsmasq { lines += domains.map { "trust-anchor=\($0)" } }
            if self == .pihole {
                let jsonElements = lines.map { "  \"\($0)\"" }.joined(separator: ",\n")
                lines = ["sudo pihole-FTL --config misc.dnsmasq_lines '[", jsonElements, "]'"]
            }
        case .adguard:
            lines = domains.map { "[/\($0)/]\(serverAddress)" }
        case .unbound:
            // Off's responses are unsigned, so DNSSEC validation must be disabled for these domains.
            lines =
                ["server:"]
                + (serverAddress.host.hasPrefix("127.") || serverAddress.host == "::1"
                    ? ["  do-not-query-localhost: no"] : [])
            lines += domains.map { "  domain-insecure: \"\($0)\"" }
            lines += domains.flatMap {
                ["forward-zone:", "  name: \"\($0)\"", "  forward-addr: \(serverAddress.host)@\(serverAddress.port)"]
                    + (fallback == nil ? [] : ["  forward-first: yes"])
            }
        case .tailscale:
            guard serverAddress.port == DNSAddress.standardPort else { throw .needsStandardPort }
            guard fallback == nil else { throw .cannotFallBack }
            lines = ["{", domains.map { "  \"\($0)\": [\"\(serverAddress.host)\"]" }.joined(separator: ",\n"), "}"]
        }
        return lines.joined(separator: "\n") + "\n"
    }
}
