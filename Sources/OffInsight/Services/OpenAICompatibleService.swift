import Foundation
import OffFoundation

/// A client for the chat completions API, as implemented by Ollama and llama.cpp's server.
package struct OpenAICompatibleService: AIService {
    package static let ollamaAddress = "http://127.0.0.1:11434/v1"

    private let endpoint: ServiceEndpoint
    private let timeout: Duration

    package init(
        address: URL, model: String, key: String?, timeout: Duration, client: any HTTPClient,
        sleep: @escaping RetryPolicy.Sleep = RetryPolicy.systemSleep
    ) {
        self.timeout = timeout
        let retry = RetryPolicy(sleep: sleep) {
            $0.isTransientFailure && ServiceErrorBody($0)?.type != "exceed_context_size_error"
        }
        // Both servers print their URL without the `/v1` path of this API.
        let base = ["", "/"].contains(address.path()) ? address.appending(path: "v1") : address
        endpoint = ServiceEndpoint(
            address: base, model: model, key: key, headers: key.map { ["Authorization": "Bearer \($0)"] } ?? [:],
            client: client, retry: retry)
    }

    package var model: String { endpoint.model }

    package func generateResponse(to prompt: Prompt) async throws(AIError) -> String {
        let messages = [
            ["role": "system", "content": prompt.instructions], ["role": "user", "content": prompt.message],
        ]
        // gpt-oss ignores "none" and would use its default reasoning effort.
        let effort = model.lowercased().contains("gpt-oss") ? "low" : "none"
        let request = Request(model: model, messages: messages, reasoningEffort: effort)
        let response: Response = try await endpoint.post("chat/completions", request, timeout: timeout)
        guard let choice = response.choices.first else { throw .emptyResponse }
        guard choice.finishReason != "length" else { throw .truncated }
        guard choice.finishReason != "content_filter", choice.message.refusal?.isEmpty != false else { throw .refused }
        let text = Self.removeReasoning(choice.message.content ?? "").trimmed
        guard !text.isEmpty else { throw .emptyResponse }
        return endpoint.redactKey(text)
    }

    package func check() async throws(AIError) {
        let list: ModelList = try await endpoint.get("models")
        let names = (list.data ?? []).map(\.id)
        guard names.contains(where: matchesModel) else {
            throw .unknownModel(model, offered: names.prefix(5).map { endpoint.redactKey($0).printable })
        }
    }

    /// Reads `remote_host` from Ollama's own API, which is beside `/v1`. Other servers have no such route.
    package func fetchRemoteHost() async throws(AIError) -> String? {
        var ollamaEndpoint = endpoint
        ollamaEndpoint.address.deleteLastPathComponent()
        let tags: OllamaTags
        do {
            tags = try await ollamaEndpoint.get("api/tags")
        } catch {
            switch error {
            case .notAModelService, .unknownModel, .unreadableResponse, .keyRefused, .notPermitted,
                .network(.redirected),
                .serviceFailed(status: 400..<500, message: _), .serviceFailed(status: 501, message: _):
                return nil
            default: throw error
            }
        }
        guard let remote = tags.models.first(where: { matchesModel($0.name) })?.remoteHost, !remote.isEmpty else {
            return nil
        }
        let host = URL(service: remote)?.host() ?? remote
        return String(endpoint.redactKey(host).printable.prefix(253))
    }

    /// Ollama lists "name" as "name:latest".
    private func matchesModel(_ listedName: String) -> Bool {
        [model.lowercased(), "\(model.lowercased()):latest"].contains(listedName.lowercased())
    }

    /// Removes `<think>` blocks. The opening tag may be missing, because some templates put it in the prompt.
    private static func removeReasoning(_ text: String) -> String {
        let answer = text.components(separatedBy: "</think>").last ?? text
        return answer.components(separatedBy: "<think>").first ?? answer
    }
}

private struct Request: Encodable {
    enum CodingKeys: String, CodingKey {
        case model = "model"
        case messages = "messages"
        case temperature = "temperature"
        case stream = "stream"
        case maxTokens = "max_tokens"
        case reasoningEffort = "reasoning_effort"
    }

    let model: String
    let messages: [[String: String]]
    /// Includes reasoning tokens, which some models cannot disable. With the prompt it fits a 4,096-token context.
    let maxTokens = 2500
    let temperature = 0.4
    let stream = false
    let reasoningEffort: String
}

private struct Response: Decodable {
    struct Message: Decodable {
        let content: String?
        let refusal: String?

        private enum CodingKeys: String, CodingKey {
            case content = "content"
            case refusal = "refusal"
        }
    }

    struct Choice: Decodable {
        enum CodingKeys: String, CodingKey {
            case message = "message"
            case finishReason = "finish_reason"
        }

        let message: Message
        let finishReason: String?
    }

    let choices: [Choice]

    private enum CodingKeys: String, CodingKey {
        case choices = "choices"
    }
}

private struct ModelList: Decodable {
    struct Entry: Decodable {
        let id: String

        private enum CodingKeys: String, CodingKey {
            case id = "id"
        }
    }

    let data: [Entry]?

    private enum CodingKeys: String, CodingKey {
        case data = "data"
    }
}

private struct OllamaTags: Decodable {
    struct Entry: Decodable {
        enum CodingKeys: String, CodingKey {
            case name = "name"
            case remoteHost = "remote_host"
        }

        let name: String
        let remoteHost: String?
    }

    let models: [Entry]

    private enum CodingKeys: String, CodingKey {
        case models = "models"
    }
}
