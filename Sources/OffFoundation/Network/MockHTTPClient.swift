import Synchronization

/// Returns scripted responses and records every request, without network access.
package final class MockHTTPClient: HTTPClient {
    package typealias Outcome = Result<ServiceResponse, NetworkError>

    private let state: Mutex<(script: [Outcome], requests: [ServiceRequest])>
    private let fallback: @Sendable (ServiceRequest) async -> Outcome

    /// Calls `fallback` after `script` is exhausted. The default fails with `unreachable`.
    package init(
        _ script: [Outcome] = [],
        fallback: @escaping @Sendable (ServiceRequest) async -> Outcome = {
            .failure(.unreachable(host: $0.url.serviceName))
        }
    ) {
        state = Mutex((script, []))
        self.fallback = fallback
    }

    package var requests: [ServiceRequest] { state.withLock { $0.requests } }

    package func send(_ request: ServiceRequest) async throws(NetworkError) -> ServiceResponse {
        try request.validate()
        guard !Task.isCancelled else { throw .cancelled }
        let scripted: Outcome? = state.withLock { state in
            state.requests.append(request)
            return state.script.isEmpty ? nil : state.script.removeFirst()
        }
        if let scripted { return try scripted.get() }
        return try await fallback(request).get()
    }
}
