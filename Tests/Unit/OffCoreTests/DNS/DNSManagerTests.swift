import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffDesktop
@testable import OffFoundation
@testable import OffRules

@MainActor @Suite struct DNSManagerTests {
    private let app = TestApp(plans: [plan(sixRules)])
    private let endpoint = NetworkEndpoint(address: "https://192.168.1.20:6343")

    private func makeManager(on store: any DNSStore = MockDNSStore()) -> DNSManager {
        let dns = DNSManager(store: store, services: .mock, clock: app.clock)
        dns.reloadIfChanged()
        return dns
    }

    @Test(arguments: [
        ("10.1.2.3", "10.1.2.3:53", true), ("172.31.0.1:6353", "172.31.0.1:6353", true),
        ("172.32.0.1", "172.32.0.1:53", false), ("100.100.1.1", "100.100.1.1:53", true),
        ("100.128.0.1", "100.128.0.1:53", false), ("0.0.0.0", "0.0.0.0:53", false), ("FD00::1", "[fd00::1]:53", true),
        ("[2001:db8::1]:54", "[2001:db8::1]:54", false), ("::ffff:192.0.2.1", "192.0.2.1:53", false),
    ])
    func addressParsesAndDetectsPrivateRanges(text: String, expectedDescription: String, isPrivate: Bool) {
        #expect(DNSAddress(text)?.description == expectedDescription)
        #expect(DNSAddress(text)?.isPrivate == isPrivate)
    }

    @Test(arguments: ["", "router.lan", "10.0.0.1:0", "10.0.0.1:65536", "10.0.0", "[10.0.0.1", "10.0.0.1\0"])
    func addressRejectsInvalidText(text: String) { #expect(DNSAddress(text) == nil) }

    @Test(arguments: [false, true])
    func changesAreVisibleToSecondProcess(isOnDisk: Bool) throws {
        let temporary = try TemporaryDataDirectory()
        defer { withExtendedLifetime(temporary) {} }
        let store: any DNSStore = isOnDisk ? FileDNSStore(directory: temporary.directory) : MockDNSStore()
        let (server, command) = (makeManager(on: store), makeManager(on: store))
        let phone = try #require(command.addDevice(named: "", whenUnreachable: .open))
        server.reloadIfChanged()
        #expect(server.findClient(withSecret: phone.secret) == .device(phone.id))
        server.recordLookup(of: "x.com", by: .device(phone.id))
        #expect(command.revoke(phone.id))
        server.saveLookups()
        server.reloadIfChanged()
        #expect(server.findClient(withSecret: phone.secret) == nil && !server.setup.isOn)
    }

    @Test func listenerErrorMarksLookupsAsNotArriving() {
        let dns = makeManager()
        #expect(dns.set(address: "127.0.0.1", upstream: "127.0.0.2"))
        dns.recordLookup(of: "x.com", by: .forwarder)
        #expect(dns.areLookupsArriving(at: app.now))
        dns.report(listenerError: .notListening)
        #expect(!dns.areLookupsArriving(at: app.now))
    }

    @Test func selfTestPassesOnlyForItsOwnHost() {
        let (dns, now) = (makeManager(), app.clock.now)
        let (unqueriedName, queriedName) = (dns.startSelfTest(), dns.startSelfTest())
        dns.recordLookup(of: queriedName, by: .forwarder)
        #expect(dns.outcome(ofSelfTest: queriedName, at: now) == .arrived(.forwarder))
        #expect(dns.outcome(ofSelfTest: unqueriedName, at: now + 9) == .waiting)
        #expect(dns.outcome(ofSelfTest: unqueriedName, at: now + 10) == .neverArrived)
    }

    @Test func duplicateDeviceNamesGetNumericSuffix() {
        let dns = makeManager()
        let names = ["", "", "my phone", "Tablet"].map { dns.addDevice(named: $0, whenUnreachable: .open)?.name }
        #expect(names == ["My phone", "My phone 2", "my phone 3", "Tablet"])
    }

    @Test func outdatedProfileIsReportedAndItsSitesStillResolve() throws {
        let dns = makeManager()
        let phone = try #require(dns.addDevice(named: "Mine", whenUnreachable: .closed))
        #expect(dns.profile(for: phone.id, whenUnreachable: nil, endpoint: endpoint, names: app.names) != nil)
        #expect(dns.listOutdatedExports(endpoint: endpoint, names: app.names).isEmpty)
        #expect(
            dns.listOutdatedExports(endpoint: NetworkEndpoint(address: "https://10.0.0.2:6343"), names: app.names).count
                == 1)

        let later = TestApp(plans: [plan([rule("main") { $0.sites = [domain("forum.example")] }])])
        #expect(
            dns.listOutdatedExports(endpoint: endpoint, names: later.names) == [
                "The profile of Mine lacks forum.example. Install a new one."
            ])
        let names = DNSNames(gate: later.managers.gate.current, at: later.now, setup: dns.setup)
        #expect(names.evaluateHost(on: "www.news.example") == .open(zone: "news.example"))
    }
}
