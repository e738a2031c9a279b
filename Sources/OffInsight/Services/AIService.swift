import Foundation

/// A language model that generates text.
package protocol AIService: Sendable {
    /// The model name, which is displayed as the author of an insight.
    var model: String { get }

    /// Returns the complete response. Throws if it is declined, truncated or empty.
    func generateResponse(to prompt: Prompt) async throws(AIError) -> String

    /// Validates the address, the key and the model name. It sends no user data and uses no tokens.
    func check() async throws(AIError)

    /// The host that the service forwards this model's requests to, if it reports one. It sends no personal data.
    func fetchRemoteHost() async throws(AIError) -> String?
}

extension AIService {
    package func fetchRemoteHost() async throws(AIError) -> String? { nil }
}

/// The complete input of a model.
package struct Prompt: Equatable, Encodable, Sendable {
    package let instructions: String
    package let message: String

    package init(instructions: String, message: String) {
        self.instructions = instructions
        self.message = message
    }

    private enum CodingKeys: String, CodingKey {
        case instructions = "instructions"
        case message = "message"
    }
}
