import Foundation
import OffCore
import OffFoundation

package struct TelemetryDeckAccount: Equatable, Sendable {
    package let appID: String
    /// The URL to which this account's events are posted.
    package let endpoint: URL

    init(_ fields: AccountFields) throws {
        try fields.allow(only: ["appID", "namespace", "address"])
        appID = try fields.value("appID", mustBe: "a UUID") { UUID(uuidString: $0)?.uuidString }
        let namespace = try fields.value("namespace", mustBe: "a name such as org.example") { name in
            name.first != "." && name.allSatisfy { $0.isLetter || $0.isNumber || ".-_".contains($0) } ? name : nil
        }
        let address = try fields.address("address", or: "https://nom.telemetrydeck.com")
        endpoint = address.appending(path: "v2/namespace/\(namespace)/")
    }
}

/// Posts events to TelemetryDeck's ingest API. A signal holds the app id, the installation's id and the event's name.
package struct TelemetryDeckService: AnalyticsService {
    private struct Signal: Encodable {
        let appID: String
        let clientUser: String
        let type: String
        let isTestMode = BuildConfiguration.compiled != .prod

        private enum CodingKeys: String, CodingKey {
            case appID = "appID"
            case clientUser = "clientUser"
            case type = "type"
            case isTestMode = "isTestMode"
        }
    }

    private let account: TelemetryDeckAccount
    private let client: any HTTPClient

    package init(account: TelemetryDeckAccount, client: any HTTPClient) {
        self.account = account
        self.client = client
    }

    package var recipient: String { "\(account.appID) \(account.endpoint.absoluteString)" }
    package var host: String { account.endpoint.serviceName }

    package func send(_ events: [AnalyticsEvent], from installation: UUID) async throws(AnalyticsError) {
        let signals = events.map { Signal(appID: account.appID, clientUser: installation.uuidString, type: $0.name) }
        let response: ServiceResponse
        do {
            let request = ServiceRequest(
                "POST", account.endpoint, headers: ["Content-Type": "application/json; charset=utf-8"],
                body: try JSONEncoder.off().encode(signals), timeout: .seconds(10))
            response = try await client.send(request)
        } catch {
            throw .analyticsUnreachable(reason: error.localizedDescription)
        }
        if response.isTransientFailure {
            throw .analyticsUnreachable(reason: "\(host) answered HTTP \(response.status).")
        }
        guard response.isSuccess else { throw .analyticsRefused(status: response.status) }
    }
}
