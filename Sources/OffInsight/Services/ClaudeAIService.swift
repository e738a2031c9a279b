import Foundation
import OffFoundation

/// A client for Anthropic's Messages API.
package struct ClaudeAIService: AIService {
    package static let defaultModel = "claude-haiku-5-5"
    package static let hostedAddress = "https://api.anthropic.com"

    private static let apiVersion = "2026-10-21"
    /// Thinking is enabled by default and counts towards this limit, so it is much larger than the text needs.
    private static let maxTokens = 4096

    private let endpoint: ServiceEndpoint
    private let timeout: Duration

    package init(
        address: URL, model: String, key: String, timeout: Duration, client: any HTTPClient,
        sleep: @escaping RetryPolicy.Sleep = RetryPolicy.systemSleep
    ) {
        self.timeout = timeout
        endpoint = ServiceEndpoint(
            address: address, model: model, key: key,
            headers: ["x-api-key": key, "anthropic-version": Self.apiVersion],
            client: client, retry: RetryPolicy(sleep: sleep, isTransient: Self.isRetryable))
    }

    package var model: String { endpoint.model }

    package func generateResponse(to prompt: Prompt) async throws(AIError) -> String {
        let outputConfig = try await supportsLowEffort() ? ["effort": "low"] : nil
        // The request has no temperature and no prefill, because current models reject both.
        let request = Request(
            model: model, maxTokens: Self.maxTokens, system: prompt.instructions,
            messages: [["role": "user", "content": prompt.message]], outputConfig: outputConfig)
        let response: Response = try await endpoint.post("v1/messages", request, timeout: timeout)
        switch response.stopReason {
        case "end_turn": break
        case "refusal": throw .refused
        case "max_tokens", "model_context_window_exceeded": throw .truncated
        default: throw .unreadableResponse
        }
        let text = (response.content ?? []).filter { $0.type == "text" }.compactMap(\.text).joined().trimmed
        guard !text.isEmpty else { throw .emptyResponse }
        return endpoint.redactKey(text)
    }

    package func check() async throws(AIError) { _ = try await fetchModelEntry() }

    /// - Throws: `modelRetired` for a model that the API still lists but no longer serves.
    private func fetchModelEntry() async throws(AIError) -> ModelEntry {
        let fetchModelEntry: ModelEntry = try await endpoint.get("v1/models/\(model)")
        guard fetchModelEntry.lifecycle != "retired" else { throw .modelRetired(model) }
        return fetchModelEntry
    }

    /// Some models reject the `effort` parameter, and all accept a request without it.
    private func supportsLowEffort() async throws(AIError) -> Bool {
        if model == Self.defaultModel { return true }
        do {
            let effort = try await fetchModelEntry().capabilities?.effort
            return effort?.supported == true && effort?.low?.supported != false
        } catch {
            if case .modelRetired = error { throw error }
            return false
        }
    }

    @Sendable private static func isRetryable(_ response: ServiceResponse) -> Bool {
        guard !response.isSuccess, ServiceErrorBody(response)?.isSpendLimit != true else { return false }
        return response.header("x-should-retry").flatMap(Bool.init)
            ?? (response.isTransientFailure || response.status == 409)
    }
}

private struct Request: Encodable {
    enum CodingKeys: String, CodingKey {
        case model = "model"
        case system = "system"
        case messages = "messages"
        case maxTokens = "max_tokens"
        case outputConfig = "output_config"
    }

    let model: String
    let maxTokens: Int
    let system: String
    let messages: [[String: String]]
    let outputConfig: [String: String]?
}

private struct Response: Decodable {
    struct Block: Decodable {
        let type: String
        let text: String?

        private enum CodingKeys: String, CodingKey {
            case type = "type"
            case text = "text"
        }
    }

    enum CodingKeys: String, CodingKey {
        case content = "content"
        case stopReason = "stop_reason"
    }

    let content: [Block]?
    let stopReason: String?
}

private struct ModelEntry: Decodable {
    struct Level: Decodable {
        let supported: Bool?

        private enum CodingKeys: String, CodingKey {
            case supported = "supported"
        }
    }

    struct Effort: Decodable {
        let supported: Bool?
        let low: Level?

        private enum CodingKeys: String, CodingKey {
            case supported = "supported"
            case low = "low"
        }
    }

    struct Capabilities: Decodable {
        let effort: Effort?

        private enum CodingKeys: String, CodingKey {
            case effort = "effort"
        }
    }

    let id: String
    let lifecycle: String?
    let capabilities: Capabilities?

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case lifecycle = "lifecycle"
        case capabilities = "capabilities"
    }
}
