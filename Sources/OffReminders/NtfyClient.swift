import Foundation
import OffCore
import OffFoundation

/// Publishes to an ntfy server. Requests are never retried, because the server would deliver duplicates.
package struct NtfyClient: NtfyPublisher {
    private struct ResponseBody: Decodable {
        let id: String?
        let healthy: Bool?
        let error: String?

        private enum CodingKeys: String, CodingKey {
            case id = "id"
            case healthy = "healthy"
            case error = "error"
        }
    }

    private let client: any HTTPClient

    package init(client: any HTTPClient) { self.client = client }

    /// Posts `reminder` as JSON to the server's root, because a JSON body, unlike a header, can carry any text.
    package func publish(_ reminder: Reminder, to topic: NtfyTopic, token: String?) async throws(ReminderError) {
        var headers = ["Content-Type": "application/json"]
        headers["Authorization"] = token.map { "Bearer \($0)" }
        let body = try? JSONEncoder.off().encode([
            "topic": topic.name, "title": reminder.title, "message": reminder.text,
        ])
        let responseBody = try await send(ServiceRequest("POST", topic.server, headers: headers, body: body))
        guard responseBody?.id != nil else { throw .notNtfy(host: topic.server.serviceName) }
    }

    /// Requests the server's health endpoint without publishing a message.
    package func checkHealth(of topic: NtfyTopic) async throws(ReminderError) {
        let responseBody = try await send(ServiceRequest("GET", topic.server.appending(path: "v1/health")))
        guard responseBody?.healthy == true else { throw .notNtfy(host: topic.server.serviceName) }
    }

    private func send(_ request: ServiceRequest) async throws(ReminderError) -> ResponseBody? {
        var request = request
        request.timeout = .seconds(10)
        let response: ServiceResponse
        do { response = try await client.send(request) } catch { throw .network(error) }
        let responseBody = try? JSONDecoder().decode(ResponseBody.self, from: response.body)
        guard response.isSuccess else {
            let reason = String((responseBody?.error ?? "").prefix(200))
            throw .ntfyRefused(host: request.url.serviceName, status: response.status, reason: reason)
        }
        return responseBody
    }
}
