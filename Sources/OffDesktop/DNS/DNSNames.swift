import OffFoundation
import OffRules

/// The DNS guard's decision for a host name.
package enum DNSVerdict: Equatable, Sendable {
    /// The name is outside the guard's zones.
    case refused
    /// `zone` is the listed domain that contains the name.
    case closed(zone: String)
    case open(zone: String)
}

/// The domains that the guard answers for, and whether each is blocked.
package struct DNSNames: Sendable {
    package let now: Moment

    private let gate: Gate
    private let exportedSites: Set<String>
    private let hasErasedSites: Bool

    package init(gate: Gate, at now: Moment, setup: DNSSetup = DNSSetup()) {
        self.gate = gate
        self.now = now
        exportedSites = setup.exportedSites
        hasErasedSites = setup.hasErasedSites
    }

    /// The custom sites of current and future rules that are not within an app's domain.
    var sites: Set<String> {
        Self.extractPathlessHosts(of: rules.flatMap(\.sites)).filter { host in
            Self.app(of: host) == nil && host.split(separator: ".").allSatisfy { $0.utf8.count < 64 }
        }
    }

    /// The domains that clients must forward to Off. All apps are included, so adding one to the plan needs no
    /// reconfiguration.
    package var domains: [String] { (sites.union(SocialApp.byPhoneDomain.keys) + [DNSSelfTest.zone]).sorted() }

    /// - Parameter host: A lowercase host name without a trailing dot.
    package func evaluateHost(on host: String) -> DNSVerdict {
        let domainSuffixes = Self.listDomainSuffixes(of: host)
        if domainSuffixes.contains(DNSSelfTest.zone) { return .closed(zone: DNSSelfTest.zone) }
        let ruleHosts = Self.extractPathlessHosts(of: rules.flatMap { $0.sites + $0.exceptions })
        let app = Self.app(of: host)
        guard
            let zone = app?.domain
                ?? domainSuffixes.last(where: { ruleHosts.contains($0) || exportedSites.contains($0) })
        else {
            // Any name can be an erased site, which would stop resolving if it were refused.
            return hasErasedSites ? .open(zone: host) : .refused
        }
        guard !domainSuffixes.contains(where: SocialApp.exemptPhoneDomains.contains) else { return .open(zone: zone) }
        let subject =
            domainSuffixes.first(where: ruleHosts.contains).map { AppOrSite.site(Site(host: $0)) }
            ?? app.map { .app($0.app) }
        return subject.map(isClosed) == true ? .closed(zone: zone) : .open(zone: zone)
    }

    /// Today's apps and pathless sites that are currently blocked.
    package var closed: [AppOrSite] {
        ((gate.allTargetsRule(at: now)?.appsAndSites ?? []) + (gate.trialRule(on: now.day)?.appsAndSites ?? []))
            .uniqued.filter {
                if case .site(let site) = $0, !site.path.isEmpty { false } else { isClosed($0) }
            }
    }

    /// A message for each part of today's plan that DNS cannot enforce.
    package var gaps: [String] {
        let rules = (gate.timeline.plan(on: now.day)?.rules ?? []) + [gate.trialRule(on: now.day)].compactMap(\.self)
        func describeGap(_ names: [String], _ makeMessage: (String) -> String) -> String? {
            let names = names.uniqued
            guard !names.isEmpty else { return nil }
            return makeMessage((names.count > 6 ? names.prefix(5) + ["\(names.count - 5) more"] : names).listed())
        }
        let partiallyOpen = gate.rules(at: now).flatMap { $0.appsAndSites.filter($0.hasPathException) }
        return [
            describeGap(rules.flatMap(\.feedsOnly).map(\.name)) {
                "Your rule about the feeds of \($0) closes nothing here."
            },
            describeGap(rules.flatMap(\.sites).filter { !$0.path.isEmpty }.map(\.name)) {
                "Your rule about \($0) closes nothing here."
            },
            describeGap(partiallyOpen.map(\.name)) {
                "A rule that leaves a part of \($0) open leaves all of it open here."
            },
            describeGap(rules.filter(\.pausesFirst).map(\.title.quoted)) { "No pause comes first here under \($0)." },
            rules.contains(where: \.hasLimit)
                ? "Use on the phone does not count towards your daily limits, unless an automation reports it." : nil,
        ].compactMap(\.self)
    }

    private var rules: [Rule] { gate.upcomingRules(from: now.day) }

    /// A rule that only requires a pause does not block, because DNS cannot detect when the following session ends.
    private func isClosed(_ subject: AppOrSite) -> Bool {
        GateEvaluator(gate, about: .host(Target(subject, isFeed: false))).evaluateAccess(at: now).reason.closes
    }

    private static func extractPathlessHosts(of sites: [Site]) -> Set<String> {
        Set(sites.compactMap { $0.path.isEmpty ? $0.host : nil })
    }

    private static func app(of host: String) -> (app: SocialApp, domain: String)? {
        listDomainSuffixes(of: host).lazy.compactMap { domain in SocialApp.byPhoneDomain[domain].map { ($0, domain) } }
            .first
    }

    /// Returns `host` followed by each of its parent domains.
    private static func listDomainSuffixes(of host: String) -> [String] {
        [host] + host.utf8.indices.filter { host.utf8[$0] == UInt8(ascii: ".") }.map { String(host[$0...].dropFirst()) }
    }
}
