import Foundation
import Testing

@testable import OffDesktop
@testable import OffFoundation

@MainActor @Suite struct NetworkManagerTests {
    let store = MockNetworkStore()
    let listener = MockNetworkListener()
    let clock = MockClock(now: Date(timeIntervalSince1970: 1_773_847_200))

    func startManager(_ control: NetworkManager.Control = .settings) -> NetworkManager {
        let network = NetworkManager(store: store, issuer: MockCertificateIssuer(), clock: clock)
        network.start(listener, control: control)
        return network
    }

    @Test func enabledStateAndAuthorityPersist() {
        let first = startManager()
        #expect(first.endpoint == nil && listener.certificate == nil)
        first.turn(on: true)
        first.stop()

        let second = startManager()
        #expect(second.endpoint?.address == "https://192.168.1.20:6343")
        #expect(second.authority != nil && second.authority == first.authority)
        second.turn(on: false)
        #expect(second.endpoint == nil && listener.certificate == nil)
        #expect(startManager().endpoint == nil)
    }

    @Test func commandControlledListenerIgnoresToggleAndIsNotPersisted() {
        let network = startManager(.command)
        network.turn(on: false)
        network.notice(.download)
        #expect(network.endpoint != nil)
        #expect(startManager().endpoint == nil)
    }

    @Test func certificateIsReissuedOnlyForNewPrivateAddress() {
        let network = startManager(.command)
        let first = listener.certificate
        clock.now += 60
        listener.addresses = ["203.0.113.5"]
        network.tick()
        #expect(listener.certificate == first && network.endpoint?.trust == nil)

        listener.addresses = ["203.0.113.5", "10.0.0.7"]
        network.tick()
        #expect(listener.certificate?.terms.addresses == ["10.0.0.7", "127.0.0.1"])
    }

    @Test(arguments: [(334, false), (336, true), (-1, false), (-3, true)])
    func certificateIsRenewedNearExpiryOrBeforeValidity(days: Int, isRenewed: Bool) {
        let network = startManager(.command)
        let first = listener.certificate
        clock.now += Double(days) * 86_400
        network.tick()
        #expect((listener.certificate != first) == isRenewed)
    }

    @Test func portInUseIsReportedAndRetried() {
        listener.failure = .portInUse(6343)
        let network = startManager()
        network.turn(on: true)
        #expect(network.error == .portInUse(6343) && network.endpoint == nil)
        listener.failure = nil
        network.tick()
        #expect(network.error == nil && network.endpoint != nil)
    }

    @Test func setupStepsIgnoreEventsFromOtherPhone() {
        let network = startManager(.command)
        network.notice(.install)
        #expect(network.setup.step == .download)
        network.notice(.pair, on: .android)
        network.notice(.download, on: .iPhone)
        #expect(network.setup.step == .install && network.setup.kind == .android)
        network.notice(.install)
        #expect(startManager().setup.step == nil)
    }

    @Test(arguments: [
        ("172.15.255.255", false), ("172.16.0.0", true), ("172.31.255.255", true), ("172.32.0.0", false),
        ("100.127.0.1", true), ("100.128.0.1", false), ("192.168.0.1", true), ("252.0.0.0", false), ("10.0.0", false),
    ])
    func privateRangeAcceptsOnlyPrivateAddresses(address: String, isPrivate: Bool) {
        #expect((PrivateRange.bytes(of: address) != nil) == isPrivate)
    }

    @Test(arguments: [("Laptop.example.org", "laptop.local"), ("Zoë’s Mac", "off.local"), ("", "off.local")])
    func authorityNameIsDerivedFromHostName(host: String, name: String) {
        #expect(CertificateAuthority.makeLocalName(forHost: host) == name)
    }
}
