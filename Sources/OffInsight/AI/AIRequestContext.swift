/// The configuration under which a model request started. The request is cancelled when it changes.
package struct AIRequestContext: Equatable, Sendable {
    let settings: AISettings
    let consent: AIConsent?
    /// A counter that detects changes of the API key, which is never held in state.
    let revision: Int
}
