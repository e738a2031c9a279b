import Foundation
import OffFoundation

/// Sends JSON requests with retries and maps failures to `AIError`, for both clients.
struct ServiceEndpoint: Sendable {
    var address: URL
    let model: String
    let key: String?
    let headers: [String: String]
    let client: any HTTPClient
    let retry: RetryPolicy

    func get<Response: Decodable>(_ path: String) async throws(AIError) -> Response {
        try await send(ServiceRequest("GET", address.appending(path: path), headers: headers, timeout: .seconds(15)))
    }

    func post<Response: Decodable>(_ path: String, _ body: some Encodable, timeout: Duration) async throws(AIError)
        -> Response
    {
        var request = ServiceRequest("POST", address.appending(path: path), headers: headers, timeout: timeout)
        request.headers["Content-Type"] = "application/json"
        request.body = try? JSONEncoder.off().encode(body)
        return try await send(request)
    }

    /// Replaces the API key in `text`, because a service may echo it in a message that is displayed.
    func redactKey(_ text: String) -> String { key.map { text.replacingOccurrences(of: $0, with: "[key]") } ?? text }

    private func send<Response: Decodable>(_ request: ServiceRequest) async throws(AIError) -> Response {
        let response: ServiceResponse
        do { response = try await retry.send(request, with: client) } catch { throw .network(error) }
        guard response.isSuccess else { throw makeError(response) }
        guard let decoded = try? JSONDecoder().decode(Response.self, from: response.body) else {
            throw .unreadableResponse
        }
        return decoded
    }

    private func makeError(_ response: ServiceResponse) -> AIError {
        let errorBody = ServiceErrorBody(response)
        let message = String(redactKey(errorBody?.message ?? "").printable.prefix(200))
        return switch response.status {
        case _ where errorBody?.isSpendLimit == true: .spendLimitReached
        case _ where errorBody?.type == "exceed_context_size_error": .promptTooLong
        case 401: .keyRefused
        case 402: .billingProblem
        case 403: .notPermitted(model: model)
        case 404 where errorBody != nil: .unknownModel(model)
        case 404, 405: .notAModelService
        case 413: .promptTooLong
        case 429: .rateLimited
        case 503, 529: .overloaded
        default: .serviceFailed(status: response.status, message: message)
        }
    }
}

/// The body of an error response from Claude, llama.cpp or Ollama.
struct ServiceErrorBody {
    let message: String
    let type: String?
    /// Whether the monthly spend limit is reached, in which case a retry cannot succeed.
    let isSpendLimit: Bool

    init?(_ response: ServiceResponse) {
        guard let error = (try? JSONSerialization.jsonObject(with: response.body) as? [String: Any])?["error"] else {
            return nil
        }
        let fields = error as? [String: Any]
        message = fields?["message"] as? String ?? error as? String ?? ""
        type = fields?["type"] as? String
        let errorCode = (fields?["details"] as? [String: Any])?["error_code"] as? String
        isSpendLimit = ["enforced_spend_limit_reached", "contract_spend_limit_reached"].contains(errorCode)
    }
}
