import Foundation
import OffFoundation
import Synchronization
import Testing

struct RetryPolicyTests {
    private func run(_ script: [MockHTTPClient.Outcome], headers: [String: String] = [:]) async throws
        -> (outcome: Result<Int, NetworkError>, delays: [Double])
    {
        let delays = Mutex<[Double]>([])
        let record: RetryPolicy.Sleep = { wait in delays.withLock { $0.append(wait / .seconds(1)) } }
        let request = ServiceRequest("GET", try #require(URL(service: "http://service.test")), headers: headers)
        do {
            let response = try await RetryPolicy(sleep: record).send(request, with: MockHTTPClient(script))
            return (.success(response.status), delays.withLock { $0 })
        } catch {
            return (.failure(error), delays.withLock { $0 })
        }
    }

    private func status(_ status: Int, retryAfter: String? = nil) -> MockHTTPClient.Outcome {
        .success(ServiceResponse(status: status, headers: retryAfter.map { ["retry-after": $0] } ?? [:]))
    }

    @Test func backoffDoublesAndStopsAfterThreeAttempts() async throws {
        let (outcome, delays) = try await run([
            status(503), .failure(.connectionLost(host: "")), status(500), status(200),
        ])
        #expect(outcome == .success(500))
        try #require(delays.count == 2)
        #expect((0.375...0.5).contains(delays[0]) && (0.75...1).contains(delays[1]))
    }

    @Test func retryAfterIsHonoredUpToLimit() async throws {
        #expect(try await run([status(429, retryAfter: "7"), status(200)]) == (.success(200), [7]))
        #expect(try await run([status(429, retryAfter: "3600"), status(200)]) == (.success(429), []))
        #expect(try await run([status(429, retryAfter: "inf"), status(200)]) == (.success(429), []))
    }

    @Test func clientErrorAndTimeoutAreNotRetried() async throws {
        let timeout = NetworkError.timedOut(host: "", after: .seconds(1))
        #expect(try await run([status(401), status(200)]) == (.success(401), []))
        #expect(try await run([.failure(timeout), status(200)]) == (.failure(timeout), []))
    }

    @Test func headerWithLineBreakIsRejected() async throws {
        #expect(
            try await run([status(200)], headers: ["Title": "a\r\nb: c"]) == (
                .failure(.invalidHeader(name: "Title")), []
            ))
    }
}
