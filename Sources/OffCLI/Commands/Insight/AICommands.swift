import Foundation
import OffApp
import OffCore
import OffFoundation
import OffInsight

extension Command {
    static let ai = Command(name: "ai", summary: "Show which language model writes your insights, if any") {
        invocation in
        try invocation.report(invocation.loadAIManager().ai)
    }

    static let aiSet = Command(
        name: "ai set", summary: "Choose a language model, or none",
        details: """
            'local' is Ollama, llama.cpp or any server with OpenAI's chat completions API. Claude takes its key from \
            ANTHROPIC_API_KEY, or else from --key-file.

            Nothing about you is sent until you run 'off ai allow'.
            """,
        options: [AIOption.provider, AIOption.model, AIOption.address, AIOption.keyFile, AIOption.timeout],
        examples: ["ai set --provider local --model llama3.2:3b", "ai set --provider claude", "ai set --provider off"]
    ) { invocation in
        let (managers, ai) = try invocation.loadAIManager()
        let provider: AIProvider = invocation.choice(AIOption.provider) ?? ai.settings.provider
        guard provider != .off || invocation.has(AIOption.provider) else { throw AIError.noModelSelected }
        guard provider == .local || !invocation.has(AIOption.address) else {
            throw ArgumentError("--address is for a local model. For Claude, set ANTHROPIC_BASE_URL.")
        }
        var draft = provider == ai.settings.provider ? ai.settings : AISettings(provider)
        draft.model = invocation.text(AIOption.model) ?? draft.model
        draft.address = invocation.text(AIOption.address) ?? draft.address
        draft.timeoutSeconds = try invocation.integer(AIOption.timeout) ?? draft.timeoutSeconds
        ai.save(draft, key: try invocation.path(AIOption.keyFile).map(readKey) ?? "", at: managers.clock.now)
        try ai.error.throwIfPresent()
        // The server need not be running yet: the recipient is checked again before each request.
        await ai.refreshRecipient(expectedRemoteHost: ai.forwardingHost)
        try invocation.report(ai)
    }

    static let aiPreview = Command(
        name: "ai preview", summary: "Show exactly what a language model would be sent", options: [AIOption.notes]
    ) { invocation in
        let (managers, ai) = try invocation.loadAIManager()
        let includesNotes = invocation.has(AIOption.notes) || ai.consent?.includesNotes == true
        let prompt = managers.insight.nextMetrics?.prompt(includingNotes: includesNotes)
        try invocation.console.report(prompt) { prompt?.text ?? "" }
    }

    static let aiAllow = Command(
        name: "ai allow", summary: "Agree to send each week's facts to the model",
        details: "'off ai preview' shows them first. The consent ends when they would go somewhere else.",
        options: [AIOption.notes]
    ) { invocation in
        let (managers, ai) = try invocation.loadAIManager()
        if let error = await ai.refreshRecipient(expectedRemoteHost: ai.forwardingHost), case .recipientChanged = error
        {
            throw error
        }
        ai.giveConsent(includingNotes: invocation.has(AIOption.notes), at: managers.clock.now)
        let prompt = managers.insight.nextMetrics?.prompt(includingNotes: invocation.has(AIOption.notes))
        try invocation.report(
            ai, followedBy: prompt.map { "\n\nThe next 'off insight' sends this:\n\n\($0.text)" } ?? "")
    }

    static let aiStop = Command(name: "ai stop", summary: "Take that consent back") { invocation in
        let ai = try invocation.loadAIManager().ai
        ai.withdrawConsent()
        try invocation.report(ai)
    }

    static let aiTest = Command(name: "ai test", summary: "Check the model's address, key and name") { invocation in
        let outcome = try await invocation.loadAIManager().ai.runConnectionTest()
        try invocation.console.report(["ok": true]) { outcome }
    }

    private static func readKey(from file: URL) throws -> String {
        guard let data = try? FileHandle(forReadingFrom: file).read(upToCount: 4096), !data.isEmpty else {
            throw Failure(code: "cannotRead", message: "Off could not read a key from \(file.path).")
        }
        return try data.decodeText(source: file.path)
    }
}

extension DoctorCheck {
    static let languageModel = DoctorCheck(name: "Language model") { invocation in
        guard let ai = try invocation.managers(for: [.ai, .insights]).ai else { return nil }
        try ai.error.throwIfPresent()
        return ai.settings.provider == .off ? nil : try await ai.runConnectionTest()
    }
}

private enum AIOption {
    static let provider = Option("provider", "NAME", .cases(of: AIProvider.self), help: "Who writes your insights")
    static let model = Option("model", "NAME", help: "The model; \(ClaudeAIService.defaultModel) by default for Claude")
    static let address = Option("address", "URL", help: "A local model's server; Ollama's by default")
    static let keyFile = Option("key-file", "FILE", .file, help: "Copy the API key from this file")
    static let timeout = Option("timeout", "SECONDS", help: "How long to wait for a reply")
    static let notes = Option("notes", help: "Include the notes of your check-ins")
}

private struct AIReport: Encodable {
    let provider: AIProvider
    @Nullable var model: String?
    @Nullable var host: String?
    let forwardingHost: String?
    @Nullable var key: AIManager.KeySource?
    let allowed: Bool
    let notes: Bool

    private enum CodingKeys: String, CodingKey {
        case provider = "provider"
        case model = "model"
        case host = "host"
        case forwardingHost = "passedOnTo"
        case key = "key"
        case allowed = "allowed"
        case notes = "notes"
    }
}

extension Invocation {
    @MainActor
    fileprivate func loadAIManager() throws -> (managers: AppManagers, ai: AIManager) {
        let managers = try managers(for: [.ai, .insights])
        guard let ai = managers.ai else {
            throw Failure(code: "featureOff", message: "The flag \"ai\" is off in config.json, so Off uses no model.")
        }
        return (managers, ai)
    }

    @MainActor
    fileprivate func report(_ ai: AIManager, followedBy suffix: String = "") throws {
        try ai.error.throwIfPresent()
        let report = AIReport(
            provider: ai.settings.provider, model: ai.settings.provider == .off ? nil : ai.settings.model,
            host: ai.address?.serviceName, forwardingHost: ai.forwardingHost, key: ai.keySource,
            allowed: ai.consent != nil,
            notes: ai.consent?.includesNotes == true)
        try console.report(report) {
            guard let model = report.model else { return "Off writes your insights with no AI, and sends nothing." }
            let sentDataDescription = report.notes ? "each week's facts and notes" : "each week's facts"
            let rows = [
                ("Model", "\(model) at \(ai.recipient ?? "an invalid address")"),
                ("Key", report.key.map { $0 == .file ? "saved" : "from ANTHROPIC_API_KEY" } ?? "none"),
                (
                    "Sent",
                    report.allowed ? sentDataDescription : "nothing; see 'off ai preview', then run 'off ai allow'"
                ),
            ]
            return console.formatTable(rows) + suffix
        }
    }
}

extension AIManager {
    fileprivate func runConnectionTest() async throws -> String {
        testConnection()
        await waitForConnectionTest()
        if case .failed(let error) = connectionTest { throw error }
        return "\(settings.model) is ready at \(recipient ?? "its address")."
    }
}

extension Prompt {
    fileprivate var text: String { "\(instructions)\n\n\(message)" }
}
