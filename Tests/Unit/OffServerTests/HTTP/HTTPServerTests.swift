import Foundation
import Testing

@testable import OffServer

@MainActor
@Suite struct HTTPServerTests {
    let routes: [Route] = [
        .get("/hello") { .text("Hello \($0.query["name"] ?? "nobody") at \($0.peer)") },
        .get("/long") { _ in .text(String(repeating: "calm ", count: 2000)) },
        .post("/long") { _ in .text(String(repeating: "calm ", count: 2000)) },
        .post("/echo", body: .memory(limit: 8)) { .data($0.body, type: "text/plain") },
    ]

    func fetchResponse(_ line: String, headers: [String] = [], body: String = "") async throws -> String {
        let server = try HTTPServer(routes: routes)
        defer { server.stop() }
        return try await RawClient.fetchResponse(port: server.port, line, headers: headers, body: body)
    }

    @Test func servesMultipleRequestsPerConnection() async throws {
        let server = try HTTPServer(routes: routes)
        defer { server.stop() }
        let client = try RawClient(port: server.port)
        await client.request("GET /hello?name=a+b%26c")
        let first = await client.read(until: "127.0.0.1")
        #expect(first.hasSuffix("Hello a b&c at 127.0.0.1"))
        #expect(first.contains("cache-control: no-store"))
        await client.request("POST /echo", headers: ["Content-Length: 8"], body: "12345678")
        #expect(await client.read(until: "12345678").hasPrefix("HTTP/1.1 200"))
    }

    @Test func compressesOnlyWhenClientAcceptsGzip() async throws {
        let compressed = try await fetchResponse("GET /long", headers: ["Accept-Encoding: br, gzip"])
        #expect(compressed.contains("content-encoding: gzip") && compressed.contains("\u{1F}\u{8B}"))
        #expect(compressed.count < 600)
        #expect(try await fetchResponse("GET /long", headers: ["Accept-Encoding: gzip;q=0"]).hasSuffix("calm calm "))
    }

    @Test(arguments: [([], false), (["X-Forwarded-For: 192.168.1.7"], true)])
    func postResponseIsCompressedOnlyForRemoteClient(headers: [String], isCompressed: Bool) async throws {
        let server = try HTTPServer(routes: routes) { _ in nil }
        defer { server.stop() }
        let response = try await RawClient.fetchResponse(
            port: server.port, "POST /long", headers: headers + ["Accept-Encoding: gzip"])
        #expect(response.hasPrefix("HTTP/1.1 200") && response.contains("content-encoding: gzip") == isCompressed)
    }

    @Test func rejectsOversizedContentLengthBeforeBody() async throws {
        #expect(
            try await fetchResponse("POST /echo", headers: ["Content-Length: 9000000000"]).hasPrefix("HTTP/1.1 413"))
    }

    @Test func oversizedUploadStillReceivesErrorResponse() async throws {
        let body = String(repeating: "x", count: 4_000_000)
        let response = try await fetchResponse("POST /echo", headers: ["Content-Length: 4000000"], body: body)
        #expect(response.contains("more than the 8 bytes"))
    }

    @Test func enforcesLimitOnChunkedBody() async throws {
        let chunked = ["Transfer-Encoding: chunked"]
        let acceptedResponse = try await fetchResponse(
            "POST /echo", headers: chunked, body: "2\r\nab\r\n2\r\ncd\r\n0\r\n\r\n")
        #expect(acceptedResponse.hasSuffix("abcd"))
        let rejectedResponse = try await fetchResponse(
            "POST /echo", headers: chunked, body: "5\r\nabcde\r\n5\r\nfghij\r\n0\r\n\r\n")
        #expect(rejectedResponse.hasPrefix("HTTP/1.1 413"))
    }

    @Test func admissionRunsBeforeBodyIsRead() async throws {
        let response = try await fetchResponse(
            "POST /echo", headers: ["Origin: https://feed.test", "Content-Length: 4"])
        #expect(response.hasPrefix("HTTP/1.1 403"))
    }

    @Test func rejectedBodilessRequestClosesConnection() async throws {
        let server = try HTTPServer(routes: routes)
        defer { server.stop() }
        let client = try RawClient(port: server.port)
        await client.request("GET /nowhere")
        #expect(await client.read().hasPrefix("HTTP/1.1 404"))
    }

    @Test func uploadFileIsPrivateAndDeletedOnDeinit() async throws {
        var upload: UploadedFile?
        let route = Route.post("/upload", body: .file(limit: 1 << 32)) {
            upload = $0.upload
            return .noContent
        }
        let server = try HTTPServer(routes: [route])
        let body = String(repeating: "y", count: 300_000)
        _ = try await RawClient.fetchResponse(
            port: server.port, "POST /upload", headers: ["Content-Length: 300000"], body: body)
        server.stop()
        let path = try #require(upload?.url.path)
        #expect(FileManager.default.contents(atPath: path) == Data(body.utf8))
        #expect(try FileManager.default.attributesOfItem(atPath: path)[.posixPermissions] as? Int == 0o600)
        upload = nil
        #expect(!FileManager.default.fileExists(atPath: path))
    }

    @Test func streamsEventsAndDetectsDisconnect() async throws {
        let (disconnects, disconnectSignal) = AsyncStream<Void>.makeStream()
        let stream = EventStream { disconnectSignal.finish() }
        let server = try HTTPServer(routes: [.get("/events") { _ in .events(stream) }])
        defer { server.stop() }
        let client = try RawClient(port: server.port)
        await client.request("GET /events")
        #expect(await client.read(until: ":\n\n").contains("text/event-stream"))
        stream.send("a\r\nb\revent: c", event: "page")
        let frame = "event: page\ndata: a\ndata: b\ndata: event: c\n\n"
        #expect(await client.read(until: frame).range(of: frame, options: .literal) != nil)
        client.disconnect()
        for await _ in disconnects {}
    }

    @Test func stopClosesStreamsAndPendingRequestsAndFreesPort() async throws {
        let (arrivals, arrival) = AsyncStream<Void>.makeStream()
        let (releases, release) = AsyncStream<Void>.makeStream()
        let slow = Route.get("/slow") { _ in
            arrival.finish()
            for await _ in releases {}
            return .noContent
        }
        let server = try HTTPServer(routes: [slow, .get("/events") { _ in .events(EventStream()) }])
        let listener = try RawClient(port: server.port)
        await listener.request("GET /events")
        _ = await listener.read(until: ":\n\n")
        let waiter = try RawClient(port: server.port)
        await waiter.request("GET /slow")
        for await _ in arrivals {}

        server.stop()
        release.finish()
        #expect(await waiter.read() == "")
        #expect(await listener.read() != "timed out")
        try HTTPServer(options: .init(port: server.port), routes: []).stop()
    }

    @Test(arguments: [false, true])
    func slowHeadersTimeOut(followsSlowResponse: Bool) async throws {
        var options = HTTPServer.Options()
        options.timeoutSeconds = 0.5
        let slow = Route.get("/slow") { _ in
            try? await Task.sleep(for: .seconds(0.7))
            return .text("At last")
        }
        let server = try HTTPServer(options: options, routes: routes + [slow])
        defer { server.stop() }
        let client = try RawClient(port: server.port)
        if followsSlowResponse {
            await client.request("GET /slow")
            #expect(await client.read(until: "At last").hasSuffix("At last"))
        }
        await client.send("GET /hello HTTP/1.1\r\nX-Slow: ")
        var sentByteCount = 0
        while sentByteCount < 500, await client.send("x") {
            sentByteCount += 1
            try await Task.sleep(for: .milliseconds(20))
        }
        #expect(sentByteCount < 500)
    }

    @Test func connectionLimitEvictsIdleConnections() async throws {
        var options = HTTPServer.Options()
        options.connectionLimit = 4
        let server = try HTTPServer(options: options, routes: routes)
        defer { server.stop() }
        let idle = try (0..<10).map { _ in try RawClient(port: server.port) }
        #expect(try await RawClient.fetchResponse(port: server.port, "GET /hello").hasPrefix("HTTP/1.1 200"))
        #expect(await idle[0].read() == "")
    }

    @Test func startupFailureThrowsSpecificError() throws {
        let first = try HTTPServer(routes: [])
        defer { first.stop() }
        #expect(throws: HTTPServerError.portInUse(first.port)) {
            try HTTPServer(options: .init(port: first.port), routes: [])
        }
        #expect(throws: HTTPServerError.invalidCertificate) {
            try HTTPServer(options: .init(tls: .init(certificate: "not", key: "PEM")), routes: [])
        }
    }
}
