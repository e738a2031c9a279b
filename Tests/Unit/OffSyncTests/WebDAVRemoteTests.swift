import Foundation
import OffFoundation
import Testing

@testable import OffSync

struct WebDAVRemoteTests {
    private static let listing = """
        <?xml version="1.0"?>
        <x:multistatus xmlns:x="DAV:" xmlns:d="http://owncloud.org/ns">
          <x:response><x:href>/dav/off-sync/</x:href><d:href>/not/this</d:href></x:response>
          <response xmlns="DAV:"><href> https://cloud.test/dav/off-sync/my%2Dlaptop-0123abcd/ </href></response>
        </x:multistatus>
        """

    private func makeRemote(_ client: MockHTTPClient) throws -> WebDAVRemote {
        let address = try #require(URL(service: "https://cloud.test/dav/my files"))
        return WebDAVRemote(address: address, user: "ana", password: "pä:ss", client: client, sleep: { _ in })
    }

    private static func path(_ file: String) -> SyncPath { SyncPath(device: "a-0123abcd", volume: "0001", file: file) }
    private static func status(_ status: Int) -> MockHTTPClient.Outcome { .success(ServiceResponse(status: status)) }

    private static func directory(with name: String = "") -> MockHTTPClient.Outcome {
        let text = #"<multistatus xmlns="DAV:"><response><href>/0001/\#(name)</href></response></multistatus>"#
        return .success(ServiceResponse(status: 207, text: text))
    }

    private func requestLines(_ client: MockHTTPClient) -> [String] {
        client.requests.map { "\($0.method) \($0.url.lastPathComponent)" }
    }

    @Test func listingParsesNamespacesWithAnyPrefix() {
        #expect(WebDAVListing.listNames(in: Data(Self.listing.utf8)) == ["off-sync", "my-laptop-0123abcd"])
    }

    @Test func listingRejectsTruncatedXMLAndHTML() {
        for length in stride(from: 0, to: Self.listing.count, by: 5) {
            #expect(WebDAVListing.listNames(in: Data(Self.listing.prefix(length).utf8)) == nil)
        }
        #expect(WebDAVListing.listNames(in: Data("<html><body>Sign in</body></html>".utf8)) == nil)
    }

    @Test func uploadUsesTemporaryNameAndNeverOverwrites() async throws {
        let client = MockHTTPClient { _ in .success(ServiceResponse(status: 201)) }
        try await makeRemote(client).add(
            Data([1]), at: SyncPath(device: "a-0123abcd", volume: "0001", file: "f.offsync"))

        let target = "https://cloud.test/dav/my%20files/off-sync/a-0123abcd/0001/f.offsync"
        #expect(client.requests.map { "\($0.method) \($0.url)" } == ["PUT \(target).upload", "MOVE \(target).upload"])
        #expect(client.requests.last?.headers == ["Destination": target, "Overwrite": "F"])
        #expect(client.requests.last?.credentials == .init(user: "ana", password: "pä:ss"))
    }

    @Test(arguments: [400, 403, 405, 501, 502])
    func uploadFallsBackToDirectPutWithoutMove(status: Int) async throws {
        let client = MockHTTPClient([Self.status(201), Self.status(status), Self.status(204), Self.directory()]) { _ in
            Self.status(201)
        }
        let remote = try makeRemote(client)
        try await remote.add(Data([1]), at: Self.path("f"))
        try await remote.add(Data([2]), at: Self.path("g"))
        #expect(
            requestLines(client) == [
                "PUT f.upload", "MOVE f.upload", "DELETE f.upload", "PROPFIND 0001", "PUT f", "PUT g",
            ])
    }

    @Test func moveWithLostResponseIsNotReuploaded() async throws {
        let lost = MockHTTPClient.Outcome.failure(.connectionLost(host: "cloud.test"))
        let client = MockHTTPClient([
            Self.status(201), lost, Self.status(404), Self.status(404), Self.directory(with: "f"),
        ])
        try await makeRemote(client).add(Data([1]), at: Self.path("f"))
        #expect(requestLines(client).filter { $0.hasPrefix("PUT") } == ["PUT f.upload"])
    }

    @Test(arguments: [(413, "uploadTooLarge"), (507, "placeFull"), (403, "placeFailed")])
    func rejectedUploadReportsErrorAndDeletesTemporaryFile(status: Int, code: String) async throws {
        let client = MockHTTPClient([Self.status(status)])
        #expect(await captureSyncErrorCode { try await makeRemote(client).add(Data([1]), at: Self.path("f")) } == code)
        #expect(requestLines(client) == ["PUT f.upload", "DELETE f.upload"])
    }

    @Test func emptyFileThrowsNotDownloaded() async throws {
        let client = MockHTTPClient([Self.status(200)])
        #expect(await captureSyncErrorCode { _ = try await makeRemote(client).read(Self.path("f")) } == "notDownloaded")
    }

    @Test(arguments: [
        (401, "signInRefused", 1), (403, "placeFailed", 1), (507, "placeFull", 1), (405, "notWebDAV", 1),
        (200, "notWebDAV", 1), (423, "placeFailed", 3), (429, "placeFailed", 3), (503, "placeFailed", 3),
    ])
    func onlyTransientErrorsAreRetried(status: Int, code: String, expectedAttemptCount: Int) async throws {
        let client = MockHTTPClient { _ in .success(ServiceResponse(status: status)) }
        #expect(await captureSyncErrorCode { _ = try await makeRemote(client).listNames(in: []) } == code)
        #expect(client.requests.count == expectedAttemptCount)
    }
}
