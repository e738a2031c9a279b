import Foundation
import OffCore
import OffFoundation
import OffStorage
import Testing

@testable import OffAccounts

/// These tests use a mock HTTP client. Tests/EndToEnd/Browser runs the services against servers on loopback.
@Suite struct ServiceAccountsTests {
    private static let now = Date(milliseconds: 1_773_792_000_000)  // 18 March 2026, 00:00 UTC
    private static let bothAccountsJSON = """
        {"telemetryDeck": {"appID": "AAAAAAAA-3C1E-4B7A-9D57-0A1B2C3D4E5F", "namespace": "org.example"},
         "revenueCat": {"publicKey": "rcb_1", "checkoutLink": "https://pay.rev.cat/token?currency=EUR"}}
        """

    private func parseAccounts(_ json: String) throws -> ServiceAccounts {
        let directory = try DataDirectory(
            FileManager.default.temporaryDirectory.appending(path: "off-services-\(UUID())"))
        defer { try? FileManager.default.removeItem(at: directory.url) }
        try Data(json.utf8).write(to: directory.url.appending(path: "services.json"))
        return try ServiceAccounts(in: directory)
    }

    private func revenueCat(answering body: String) throws -> RevenueCatService {
        let client = MockHTTPClient([.success(ServiceResponse(text: body))])
        return RevenueCatService(account: try #require(parseAccounts(Self.bothAccountsJSON).revenueCat), client: client)
    }

    @Test func defaultAddressesMatchDocumentation() throws {
        let endpoint = try parseAccounts(Self.bothAccountsJSON).telemetryDeck?.endpoint.absoluteString
        #expect(endpoint == "https://nom.telemetrydeck.com/v2/namespace/org.example/")
        let service = try revenueCat(answering: "")
        #expect(service.host == "api.revenuecat.com")
        #expect(service.checkoutLink(for: "abc").absoluteString == "https://pay.rev.cat/token/abc?currency=EUR")
    }

    @Test(arguments: [
        (#"{"revenuecat": {}}"#, "“revenuecat” is not extension, telemetryDeck or revenueCat"),
        (#"{"revenueCat": {"key": "x"}}"#, "revenueCat has the unknown key “key”"),
        (#"{"revenueCat": {"publicKey": 1}}"#, "at revenueCat.publicKey, it must be text"),
        (#"{"revenueCat": {"publicKey": "sk_hidden"}}"#, "revenueCat.publicKey must be a public API key"),
        (#"{"revenueCat": {"publicKey": "x"}}"#, "revenueCat.checkoutLink is missing"),
        (#"{"revenueCat": {"publicKey": "x", "checkoutLink": "http://pay.test"}}"#, "must be an https address"),
        (#"{"telemetryDeck": {"appID": "mine"}}"#, "telemetryDeck.appID must be a UUID"),
    ])
    func validationErrorOmitsSecretValue(json: String, reason: String) throws {
        let message = try #require(
            #expect(throws: ServiceAccountsError.self) { try parseAccounts(json) }?.errorDescription)
        #expect(message.contains(reason) && !message.contains("hidden"))
    }

    @Test(arguments: [
        (#""other": {"expires_date": null}"#, EntitlementSnapshot.Status.notBought),
        (#""supporter": {"expires_date": null}"#, .lifetime),
        (#""supporter": {"expires_date": "2026-03-19T00:00:00Z"}"#, .active(until: now + 86_400)),
        (#""supporter": {"expires_date": "2026-03-18T00:00:00Z"}"#, .lapsed(since: now)),
        (
            #""supporter": {"expires_date": "2026-03-01T00:00:00Z", "grace_period_expires_date": "2026-03-19T00:00:00Z"}"#,
            .active(until: now + 86_400)
        ),
    ])
    func entitlementIsActiveUntilExpiryOrGracePeriodEnd(entitlement: String, status: EntitlementSnapshot.Status)
        async throws
    {
        let service = try revenueCat(answering: #"{"subscriber": {"entitlements": {\#(entitlement)}}}"#)
        #expect(try await service.entitlement(of: "abc", at: Self.now).status == status)
    }

    @Test func entitlementUsesServerTimeAndDropsNonWebLink() async throws {
        let service = try revenueCat(
            answering: """
                {"request_date": "2026-05-01T00:00:00Z", "subscriber": {"management_url": "javascript:x",
                 "entitlements": {"supporter": {"expires_date": "2026-03-19T00:00:00Z"}}}}
                """)
        let expected = EntitlementSnapshot(status: .lapsed(since: Self.now + 86_400), checkedAt: Self.now)
        #expect(try await service.entitlement(of: "abc", at: Self.now) == expected)
    }
}
