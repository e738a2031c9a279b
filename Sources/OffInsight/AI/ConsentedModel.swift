/// A model to which the user has consented to send weekly data.
package struct ConsentedModel: Sendable {
    package let name: String
    /// The service, or the error that prevents calling it, such as `missingKey`. The insight displays that error.
    private let service: Result<any AIService, AIError>
    private let includesNotes: Bool
    /// Runs before each request. An error means that the consent may not cover the current recipient.
    private let verifyRecipient: @Sendable () async -> AIError?

    package init(
        name: String, service: Result<any AIService, AIError>, includesNotes: Bool,
        verifyRecipient: @escaping @Sendable () async -> AIError? = { nil }
    ) {
        self.name = name
        self.service = service
        self.includesNotes = includesNotes
        self.verifyRecipient = verifyRecipient
    }

    /// Requests the model's text for `metrics`, and validates it with `InsightTextValidator`.
    func requestText(of metrics: WeekMetrics) async -> Result<String, AIError> {
        if let error = await verifyRecipient() { return .failure(error) }
        do throws(AIError) {
            let response = try await service.get().generateResponse(to: metrics.prompt(includingNotes: includesNotes))
            return .success(try InsightTextValidator(metrics: metrics.prompt.message).accept(response))
        } catch {
            return .failure(error)
        }
    }
}
