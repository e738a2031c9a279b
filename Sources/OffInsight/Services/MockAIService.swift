/// A mock model for the demo, previews and tests. It makes no network requests.
package struct MockAIService: AIService {
    package let model: String
    private let handler: @Sendable (Prompt) async -> Result<String, AIError>

    package init(model: String = "mock", handler: @escaping @Sendable (Prompt) async -> Result<String, AIError>) {
        self.model = model
        self.handler = handler
    }

    /// Simulates latency, and then builds a response from a few metrics in the prompt.
    package static let demo = MockAIService(model: "the demo’s pretend model") { prompt in
        try? await Task.sleep(for: .milliseconds(1200))
        func findMetric(_ name: String) -> String? {
            prompt.message.split(separator: "\n").first { $0.hasPrefix(name + ": ") }
                .map { String($0.dropFirst(name.count + 2)) }
        }
        let adherenceText = findMetric("Plan kept").map { "You held to your plan on \($0)." } ?? "You kept checking in."
        let difficultyText = findMetric("Hardest day").map { "\($0) asked the most of you." } ?? "No day stood out."
        let change = findMetric(InsightPassage.Heading.toTry.rawValue) ?? "Carry on as you are."
        return .success(
            InsightPassage.text([.wentWell: [adherenceText], .wasHard: [difficultyText], .toTry: [change]]))
    }

    package func generateResponse(to prompt: Prompt) async throws(AIError) -> String { try await handler(prompt).get() }
    package func check() async throws(AIError) {}
}
