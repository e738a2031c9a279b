import Foundation
import OffFoundation
import Testing

private struct ScriptedTransport: HTTPTransport {
    let server: MockHTTPClient

    init(_ responses: ServiceResponse...) { server = MockHTTPClient(responses.map { .success($0) }) }

    func exchange(_ request: ServiceRequest) async -> Result<ServiceResponse, NetworkError> {
        do { return .success(try await server.send(request)) } catch { return .failure(error) }
    }

    /// The authentication used by each request.
    var schemes: [String] {
        server.requests.map { $0.headers["Authorization"] ?? ($0.credentials == nil ? "" : "Digest") }
    }
}

struct HTTPTransportTests {
    private let basic = "Basic YW5hOnDDpDpzcw=="

    private func makeAuthenticatedRequest(at host: String) throws -> ServiceRequest {
        var request = ServiceRequest("GET", try #require(URL(service: "https://\(host)/")))
        request.credentials = .init(user: "ana", password: "pä:ss")
        return request
    }

    private func challenge(_ text: String) -> ServiceResponse {
        ServiceResponse(status: 401, headers: ["WWW-Authenticate": text])
    }

    @Test func rejectedBasicCredentialsAreNotRetried() async throws {
        let transport = ScriptedTransport(challenge(#"Basic realm="no digest here""#))
        #expect(try await transport.send(makeAuthenticatedRequest(at: "basic.test")).status == 401)
        #expect(transport.schemes == [basic])
    }

    @Test func authenticationSchemeFollowsServerChallenge() async throws {
        let transport = ScriptedTransport(
            challenge(#"Negotiate, Digest realm="x", nonce="1""#), ServiceResponse(), ServiceResponse(),
            challenge(#"Basic realm="x""#), ServiceResponse())
        for _ in 0..<3 { #expect(try await transport.send(makeAuthenticatedRequest(at: "digest.test")).status == 200) }
        #expect(transport.schemes == [basic, "Digest", "Digest", "Digest", basic])
    }

    @Test func redirectRewritesMoveDestination() async throws {
        let transport = ScriptedTransport(
            ServiceResponse(status: 308, headers: ["Location": "/new%20place/f.upload"]), ServiceResponse(status: 201))
        let url = try #require(URL(service: "https://cloud.test/old/f.upload"))
        _ = try await transport.send(ServiceRequest("MOVE", url, headers: ["Destination": "https://cloud.test/old/f"]))
        #expect(transport.server.requests.last?.headers == ["Destination": "https://cloud.test/new%20place/f"])
    }

    @Test func isLoopbackRecognizesAllHostFormats() {
        let hosts = "127.0.1.1\tDesk desk.lan # nas\n::1 ip6-localhost\n192.168.1.9 nas\n"
        let loopbackHosts = [
            "localhost", "LOCALHOST.", "ollama.localhost", "127.0.0.1", "127.8.9.10", "127.1", "2130706433", "0.0.0.0",
            "[::1]", "[0:0:0:0:0:0:0:1]", "[::]", "[::ffff:127.0.0.1]", "desk", "ip6-localhost",
        ]
        let remoteHosts = ["nas", "localhost.test", "127.0.0.1.test", "128.0.0.1", "[::2]", "[::ffff:10.0.0.1]"]
        let detectedHosts = (loopbackHosts + remoteHosts).filter {
            URL(service: "http://\($0):1/")?.isLoopback(hosts: hosts) == true
        }
        #expect(detectedHosts == loopbackHosts)
    }
}
