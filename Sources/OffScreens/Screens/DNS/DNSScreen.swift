import OffCore
import OffDesktop
import OffFoundation
import OffRules
import OffUI

/// Configures the DNS guard, and displays its lookup status and the blocked apps.
struct DNSScreen: View {
    @Environment(AccessManager.self) private var access
    @Environment(ClockManager.self) private var clock
    @Environment(DNSManager.self) private var dns
    @Environment(GateManager.self) private var gate
    @State private var isTurningOff = false
    @State private var error: DNSError?

    var body: some View {
        let names = DNSNames(gate: gate.current, at: clock.now)
        Page("DNS guard", subtitle: "Your phone asks Off where the apps are. While one is closed, it gets no address.")
        {
            if let setupError = dns.failure { ErrorNotice(setupError) }
            ForEach(dns.listOutdatedExports(endpoint: access.endpoint, names: names), id: \.self) {
                Notice($0, kind: .caution)
            }
            if dns.setup.isOn {
                SelfTestCard()
                ClosedNamesCard(closed: names.closed)
            }
            setupRows
            limitationsCard(names.gaps)
            if let error { ErrorNotice(error) }
            if dns.setup.isOn || dns.failure != nil { turnOffButton }
        }
    }

    private var setupRows: some View {
        RowGroup("Set it up") {
            NavigationRow("iPhone or iPad", detail: devicesSummary, icon: .phone) { DNSPhonesScreen() }
            NavigationRow("Android, or the whole home", detail: resolverStatus, icon: .globe) {
                DNSResolverScreen(setup: dns.setup, suggesting: dns.suggestedAddress)
            }
        }
    }

    private var devicesSummary: String {
        let names = dns.setup.devices.map(\.name)
        return names.isEmpty ? "With a profile, and nothing else" : names.listed()
    }

    private var resolverStatus: String {
        if dns.listenerError != nil { return "Off is not answering" }
        return dns.setup.forwarding == nil
            ? "Through a router, Pi-hole, AdGuard Home or Tailscale"
            : dns.lastLookup(by: .forwarder, seenAt: clock.now.instant)
    }

    private func limitationsCard(_ gaps: [String]) -> some View {
        Card("What it cannot do", subtitle: "DNS sees no paths, so a rule about feeds or a path closes nothing here.") {
            ForEach(gaps, id: \.self) { Notice($0, kind: .caution) }
            Text(
                "A closed app still starts, shows what it has stored and gets notifications, and it may take a few "
                    + "minutes to run dry. Off keeps no names and counts no minutes. This has not been tried on a real phone."
            )
            .secondaryStyle()
        }
    }

    private var turnOffButton: some View {
        Button("Turn the DNS guard off", role: .destructive) { isTurningOff = true }
            .buttonStyle(.secondary)
            .alert("Turn the DNS guard off?", isPresented: $isTurningOff) {
                Button("Keep it", role: .cancel) {}
                Button("Turn off", role: .destructive) { error = dns.turnOff() ? nil : dns.error }
            } message: {
                Text(
                    "Take the profile off each phone, and the recipe out of your resolver, or the apps may stay closed."
                )
            }
    }
}

/// The Settings row for the DNS guard. Shown only on hosts that can serve DNS.
struct DNSRow: View {
    @Environment(ClockManager.self) private var clock
    @Environment(DNSManager.self) private var dns: DNSManager?

    var body: some View {
        if let dns { NavigationRow("DNS guard", detail: statusText(of: dns), icon: .globe) { DNSScreen() } }
    }

    private func statusText(of dns: DNSManager) -> String {
        guard dns.failure == nil else { return "Needs setting up again" }
        guard dns.setup.isOn else { return "Close apps on your phone" }
        return dns.areLookupsArriving(at: clock.now) ? "Lookups are arriving" : "No lookups are arriving"
    }
}

struct DNSScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { DNSScreen() }.withPreviewManagers().previewDisplayName("Not set up")
        DNSPhonesScreen().withPreviewManagers().previewDisplayName("iPhone")
        DNSResolverScreen(setup: DNSSetup()).withPreviewManagers().previewDisplayName("Resolver")
        Page("At work") {
            SelfTestCard()
            ClosedNamesCard(closed: [.app(.instagram), .app(.tiktok)])
            RecipeCard()
        }
        .withPreviewManagers()
        .previewDisplayName("At work")
    }
}
