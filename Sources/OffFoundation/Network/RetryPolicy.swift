import Foundation

/// Retries requests with exponential backoff. Use it only for idempotent requests.
package struct RetryPolicy: Sendable {
    package typealias Sleep = @Sendable (Duration) async throws -> Void

    private static let initialBackoffSeconds = 0.5
    private static let maximumBackoffSeconds = 8.0
    /// A response with a longer `Retry-After` is returned to the caller without a retry.
    private static let maximumRetryAfterSeconds = 60.0

    private let retries: Int
    private let sleep: Sleep
    private let isTransient: @Sendable (ServiceResponse) -> Bool

    /// - Parameters:
    ///   - retries: The maximum number of attempts after the first.
    ///   - sleep: Waits between attempts. Tests pass a closure that only records the duration.
    ///   - isTransient: Returns whether a response should be retried.
    package init(
        retries: Int = 2, sleep: @escaping Sleep = RetryPolicy.systemSleep,
        isTransient: @escaping @Sendable (ServiceResponse) -> Bool = { $0.isTransientFailure }
    ) {
        self.retries = retries
        self.sleep = sleep
        self.isTransient = isTransient
    }

    package static let systemSleep: Sleep = { try await Task.sleep(for: $0) }

    /// Returns the last response, whatever its status, or throws the last error.
    package func send(_ request: ServiceRequest, with client: any HTTPClient) async throws(NetworkError)
        -> ServiceResponse
    {
        for attempt in 0..<max(0, retries) {
            var delaySeconds =
                min(Self.maximumBackoffSeconds, Self.initialBackoffSeconds * pow(2, Double(attempt)))
                * .random(in: 0.75...1)
            do {
                let response = try await client.send(request)
                if let retryAfterSeconds = response.header("Retry-After").flatMap(Double.init), retryAfterSeconds >= 0 {
                    delaySeconds = retryAfterSeconds
                }
                guard isTransient(response), delaySeconds <= Self.maximumRetryAfterSeconds else { return response }
            } catch {
                guard error.isTransient else { throw error }
            }
            do { try await sleep(.seconds(delaySeconds)) } catch { throw .cancelled }
        }
        return try await client.send(request)
    }
}

extension ServiceResponse {
    /// Whether `status` indicates a temporary failure: 408, 429 or 5xx.
    package var isTransientFailure: Bool { status == 408 || status == 429 || (500..<600).contains(status) }
}
