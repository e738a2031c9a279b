import Foundation
import OffCore
import OffFoundation

package struct RevenueCatAccount: Equatable, Sendable {
    let publicKey: String
    let entitlement: String
    let checkoutLink: URL
    package let address: URL

    init(_ fields: AccountFields) throws {
        try fields.allow(only: ["publicKey", "checkoutLink", "entitlement", "address"])
        publicKey = try fields.value("publicKey", mustBe: "a public API key, never a secret one (sk_…)") { key in
            !key.hasPrefix("sk_") && key.utf8.allSatisfy { 0x21...0x7E ~= $0 } ? key : nil
        }
        entitlement = try fields.value("entitlement", or: "supporter", mustBe: "the entitlement's name") { $0 }
        checkoutLink = try fields.address("checkoutLink")
        address = try fields.address("address", or: "https://api.revenuecat.com")
    }
}

/// A client for RevenueCat's web purchase links and version 1 of its REST API.
package struct RevenueCatService: PurchaseService {
    private let account: RevenueCatAccount
    private let client: any HTTPClient

    package init(account: RevenueCatAccount, client: any HTTPClient) {
        self.account = account
        self.client = client
    }

    package var host: String { account.address.serviceName }

    package func checkoutLink(for supporterID: String) -> URL { account.checkoutLink.appending(component: supporterID) }

    package func entitlement(of supporterID: String, at now: Date) async throws(PaywallError) -> EntitlementSnapshot {
        let request = ServiceRequest(
            "GET", account.address.appending(path: "v1/subscribers").appending(component: supporterID),
            headers: ["Authorization": "Bearer \(account.publicKey)", "Accept": "application/json"],
            timeout: .seconds(10))
        let response: ServiceResponse
        do {
            response = try await client.send(request)
        } catch {
            throw .purchasesUnreachable(reason: error.localizedDescription)
        }
        if response.isTransientFailure {
            throw .purchasesUnreachable(reason: "\(host) answered HTTP \(response.status).")
        }
        if response.status == 401 || response.status == 403 { throw .purchaseKeyRefused }
        guard response.isSuccess else {
            let message = try? JSONDecoder().decode(ErrorResponse.self, from: response.body).message
            throw .invalidPurchaseAnswer(
                reason: "it was HTTP \(response.status)" + (message.map { ", \($0.quoted)" } ?? ""))
        }
        guard !response.body.isEmpty else { throw .invalidPurchaseAnswer(reason: "it is empty") }
        do {
            let customer = try JSONDecoder.off().decode(Customer.self, from: response.body)
            // The server's time is used, so that a wrong local clock neither extends nor ends a subscription.
            let status = customer.subscriber.entitlements[account.entitlement]?.status(at: customer.requestDate ?? now)
            return EntitlementSnapshot(
                status: status ?? .notBought,
                managementLink: customer.subscriber.managementLink.flatMap(URL.init(webLink:)), checkedAt: now)
        } catch {
            throw .invalidPurchaseAnswer(reason: error.decodingFailureReason)
        }
    }
}

private struct ErrorResponse: Decodable {
    let message: String

    private enum CodingKeys: String, CodingKey {
        case message = "message"
    }
}

private struct Customer: Decodable {
    let requestDate: Date?
    let subscriber: Subscriber

    enum CodingKeys: String, CodingKey {
        case requestDate = "request_date"
        case subscriber = "subscriber"
    }
}

private struct Subscriber: Decodable {
    /// The entitlements by name, including expired ones.
    let entitlements: [String: Entitlement]
    let managementLink: String?

    enum CodingKeys: String, CodingKey {
        case entitlements = "entitlements"
        case managementLink = "management_url"
    }
}

private struct Entitlement: Decodable {
    let expiry: Date?
    let gracePeriodEnd: Date?

    enum CodingKeys: String, CodingKey {
        case expiry = "expires_date"
        case gracePeriodEnd = "grace_period_expires_date"
    }

    func status(at now: Date) -> EntitlementSnapshot.Status {
        guard let expiry else { return .lifetime }
        let end = max(expiry, gracePeriodEnd ?? expiry)
        return end > now ? .active(until: end) : .lapsed(since: end)
    }
}
