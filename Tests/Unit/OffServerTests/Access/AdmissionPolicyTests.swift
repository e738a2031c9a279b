import Testing

@testable import OffServer

@Suite struct AdmissionPolicyTests {
    static let admitted: [HTTPHeaders] = [
        ["Host": "127.0.0.1:4455"], ["Host": "LOCALHOST"], ["Host": "[::1]:80"],
        ["Host": "localhost:4455", "Origin": "http://localhost:4455"],
        ["Host": "localhost", "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"],
    ]
    static let rejected: [HTTPHeaders] = [
        [:], ["Host": "feed.test"], ["Host": "localhost.feed.test"], ["Host": "localhost:1@feed.test"],
        ["Host": "localhost:4455", "Origin": "http://localhost:3000"], ["Host": "localhost", "Origin": "null"],
        ["Host": "localhost", "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"],
        ["Host": "localhost", "X-Forwarded-For": "127.0.0.1"], ["Host": "localhost", "Forwarded": "for=_phone"],
    ]

    @Test(arguments: admitted) func admitsSameOriginLoopbackRequests(headers: HTTPHeaders) {
        #expect(AdmissionPolicy().checkAccess(for: HTTPRequest(target: "/", headers: headers)) == nil)
    }

    @Test(arguments: rejected) func rejectsForeignHostsOriginsAndProxies(headers: HTTPHeaders) {
        #expect(AdmissionPolicy().checkAccess(for: HTTPRequest(target: "/", headers: headers))?.status == 403)
    }

    @Test func rejectsRemotePeer() {
        let request = HTTPRequest(target: "/", headers: ["Host": "localhost"], peer: "192.0.2.7")
        #expect(AdmissionPolicy().checkAccess(for: request)?.status == 403)
    }

    @Test(arguments: ["chrome-extension://abc", "moz-extension://1-2", "null"])
    func extensionOriginIsAdmittedOnlyForAPI(origin: String) {
        let headers: HTTPHeaders = ["Host": "127.0.0.1:6330", "Origin": origin]
        #expect(AdmissionPolicy().checkAccess(for: HTTPRequest(target: "/api/gate", headers: headers)) == nil)
        #expect(AdmissionPolicy().checkAccess(for: HTTPRequest(target: "/", headers: headers))?.status == 403)
    }

    @Test(arguments: [
        ("192.0.2.1:6330", true), ("laptop.local:6330", true), ("feed.test", false), ("192.0.2.1.feed.test", false),
    ])
    func networkModeAdmitsOnlyNonRebindableHosts(host: String, isAdmitted: Bool) {
        let request = HTTPRequest(target: "/", headers: ["Host": host], peer: "192.0.2.7")
        #expect((AdmissionPolicy(isOpenToNetwork: true).checkAccess(for: request) == nil) == isAdmitted)
    }

    @Test func tlsListenerRequiresPairingButLoopbackOwnerDoesNot() {
        let policy = AdmissionPolicy()
        let phone = HTTPRequest(target: "/", headers: ["Host": "10.0.0.1:6343"], peer: "10.0.0.2", isSecure: true)
        #expect(policy.checkAccess(for: phone) == nil)
        #expect(policy.needsPairing(HTTPRequest(target: "/", isFromOwner: true, isSecure: true)))
        #expect(!policy.needsPairing(HTTPRequest(target: "/", isFromOwner: true)))
    }

    @Test func publicAddressAdmitsOnlyLoopbackProxy() {
        let policy = AdmissionPolicy(publicAddress: PublicAddress("HTTPS://Off.test:443/"))
        let headers: HTTPHeaders = ["Host": "off.test", "Origin": "https://off.test", "X-Forwarded-For": "192.0.2.7"]
        #expect(policy.checkAccess(for: HTTPRequest(target: "/", headers: headers)) == nil)
        #expect(policy.checkAccess(for: HTTPRequest(target: "/", headers: headers, peer: "192.0.2.7"))?.status == 403)
    }

    @Test func rankedOrdersPhysicalInterfacesFirst() {
        let interfaces = [
            ("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "169.254.3.4"), ("wlan0", "192.0.2.1"),
        ]
        #expect(LocalNetwork.ranked(interfaces) == ["192.0.2.1", "172.17.0.1"])
    }
}
