import Foundation
import OffDesktop
import Testing

@testable import OffDNS

private func makeQueryBytes(_ labels: [String], type: UInt8 = 1, flags: UInt8 = 1, edns: Bool = false) -> [UInt8] {
    let header: [UInt8] = [0x12, 0x34, flags, 0, 0, 1, 0, 0, 0, 0, 0, edns ? 1 : 0]
    let name: [UInt8] = labels.flatMap { [UInt8($0.utf8.count)] + Array($0.utf8) }
    let option: [UInt8] = edns ? [0, 0, 41, 4, 208, 0, 0, 0, 0, 0, 0] : []
    return [header, name, [0, 0, type, 0, 1], option].flatMap(\.self)
}

@Suite struct MessageTests {
    @Test func hostIsLowercasedAndWireNameIsEchoed() throws {
        let sent = makeQueryBytes(["wWw", "X", "cOm"])
        let query = try #require(Query(sent))
        #expect(query.question?.host == "www.x.com")
        #expect(DNSResponse.refused.bytes(answering: query) == [0x12, 0x34, 0x81, 0x85] + sent[4...])
    }

    @Test func dotInsideLabelIsReplaced() {
        #expect(Query(makeQueryBytes(["a.x", "com"]))?.question?.host == "a?x.com")
    }

    @Test func responseOrTruncatedHeaderIsIgnored() {
        #expect(Query(makeQueryBytes(["x", "com"], flags: 0x81)) == nil)
        #expect(Query([0, 1, 2]) == nil)
    }

    @Test func malformedOrUnsupportedQueryGetsErrorResponse() {
        let validQuery = makeQueryBytes(["x", "com"])
        #expect(Query(Array(validQuery.dropLast(5)))?.errorResponse == .malformed)
        #expect(Query(Array(validQuery.dropLast(4)))?.errorResponse == .malformed)
        #expect(Query(Array(validQuery[..<12]) + [0xC0, 12, 0, 1, 0, 1])?.errorResponse == .malformed)
        #expect(Query(validQuery + [UInt8](repeating: 0, count: 4096))?.errorResponse == .malformed)
        #expect(Query(makeQueryBytes(["x", "com"], flags: 5 << 3))?.errorResponse == .notImplemented)
        #expect(Query(makeQueryBytes(["x", "com"], type: 252))?.errorResponse == .refused)
    }

    @Test func largestResponsesFitIn512Bytes() throws {
        let labels = [63, 63, 63, 61].map { String(repeating: "a", count: $0) }
        let query = try #require(Query(makeQueryBytes(labels, type: 28, edns: true)))
        let addresses = (0..<40).map {
            ResourceRecord(type: 28, fields: [.init(type: 6, bytes: [UInt8](repeating: $0, count: 16))])
        }
        let responseBytes = try #require(DNSResponse.records(addresses, zone: "x.com").bytes(answering: query))
        #expect(responseBytes.count <= 512 && responseBytes[7] == 8)
        let zone = labels.joined(separator: ".")
        #expect(try #require(DNSResponse.noSuchName(zone: zone).bytes(answering: query)).count <= 512)
    }

    @Test(arguments: [UInt8(0), 0x80]) func responseCopiesDOBit(ednsFlags: UInt8) throws {
        var request = makeQueryBytes(["x", "com"], edns: true)
        request[request.count - 4] = ednsFlags
        let query = try #require(Query(request))
        let response = try #require(DNSResponse.noSuchName(zone: "x.com").bytes(answering: query))
        #expect(response[response.count - 4] == ednsFlags)
    }

    @Test func rateLimitIsolatesClients() {
        var rateLimit = RateLimit<Int>()
        func countAdmitted(from client: Int, in second: UInt64) -> Int {
            (0..<5000).count { _ in rateLimit.tryAcquire(client, inSecond: second) }
        }
        #expect((0..<6).map { countAdmitted(from: $0, in: 7) } == [200, 200, 200, 200, 200, 0])
        #expect(countAdmitted(from: 5, in: 8) == 200)
    }

    @Test func resolversAreParsedFromResolvConf() throws {
        let file = FileManager.default.temporaryDirectory.appending(path: "off-\(UUID())")
        defer { try? FileManager.default.removeItem(at: file) }
        #expect(Upstream.resolvers(listedIn: file.path).isEmpty)
        try Data("# nameserver 127.0.0.2\nsearch lan\nnameserver\t127.0.0.9 \nnameserver\nnameserver ::1\n".utf8).write(
            to: file)
        #expect(Upstream.resolvers(listedIn: file.path).map(\.description) == ["127.0.0.9:53", "[::1]:53"])
    }
}
