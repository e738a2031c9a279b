import Foundation
import OffCore
import OffFoundation

package enum AIProvider: String, CaseIterable, Codable, Sendable {
    /// No model is used, and insights have built-in text.
    case off = "off"
    /// Ollama, llama.cpp or any other server that implements the OpenAI chat completions API.
    case local = "local"
    case claude = "claude"

    package var name: String {
        switch self {
        case .off: "Off’s own wording"
        case .local: "A local model"
        case .claude: "Claude"
        }
    }
}

/// The model configuration for insights. It is a device setting, so a backup or sync cannot redirect requests.
package struct AISettings: Equatable, Codable, Sendable {
    package static let modelLimit = 200
    package static let timeouts = 1...1800

    package let provider: AIProvider
    package var model: String
    /// The URL of a local model. Claude's URL is not a setting, so that the UI cannot send its key to another host.
    package var address: String
    /// The timeout of one request attempt.
    package var timeoutSeconds: Int

    /// Creates the defaults for `provider`. A local model has a longer timeout, because loading and inference can be
    /// slow.
    package init(_ provider: AIProvider = .off) {
        self.provider = provider
        model = provider == .claude ? ClaudeAIService.defaultModel : ""
        address = provider == .local ? OpenAICompatibleService.ollamaAddress : ""
        timeoutSeconds = provider == .local ? 300 : 60
    }

    /// The final recipient if it differs from `address`: Ollama forwards requests for cloud models to ollama.com.
    package var forwardingHost: String? {
        let isCloudModel = provider == .local && [":cloud", "-cloud"].contains { model.lowercased().hasSuffix($0) }
        return isCloudModel && URL(service: address)?.host() != "ollama.com" ? "ollama.com" : nil
    }

    func validated() throws(AIError) -> AISettings {
        guard provider != .off else { return AISettings() }
        var settings = self
        (settings.model, settings.address) = (model.trimmed, provider == .local ? address.trimmed : "")
        guard !settings.model.isEmpty, settings.model.fits(characterLimit: Self.modelLimit),
            settings.model.isVisibleASCII,
            settings.model != InsightSnapshot.builtInAuthor
        else { throw .invalidModel }
        guard Self.timeouts.contains(timeoutSeconds) else { throw .invalidTimeout }
        guard provider == .local else { return settings }
        // Credentials in the URL are rejected, because the URL is displayed.
        guard address.fits(characterLimit: 2000), let url = URL(service: address), url.user() == nil else {
            throw .network(.invalidAddress)
        }
        return settings
    }

    private enum CodingKeys: String, CodingKey {
        case provider = "provider"
        case model = "model"
        case address = "address"
        case timeoutSeconds = "timeoutSeconds"
    }
}

/// The host that the server at `address` last reported as running `model`.
struct RemoteModel: Equatable, Codable, Sendable {
    let address: String
    let model: String
    let host: String

    private enum CodingKeys: String, CodingKey {
        case address = "address"
        case model = "model"
        case host = "host"
    }
}

/// The user's consent. It applies to one recipient, so changing the recipient requires new consent.
package struct AIConsent: Equatable, Codable, Sendable {
    package let address: URL
    package let forwardingHost: String?
    package let includesNotes: Bool

    private enum CodingKeys: String, CodingKey {
        case address = "address"
        case forwardingHost = "passedOnTo"
        case includesNotes = "includesNotes"
    }
}

extension String {
    /// Whether the string has only visible ASCII characters, as API keys and model names do.
    var isVisibleASCII: Bool { utf8.allSatisfy { (0x21...0x7E).contains($0) } }
}
