import Foundation
import OffDesktop
import OffServer

/// DNS over HTTPS (RFC 8484). The secret in the path is the client's only credential.
extension DNSGuard {
    private static let mediaType = "application/dns-message"

    package var routes: [Route] {
        [
            .get(DNSDevice.pathPrefix + "*") { await self.handleRequest($0) },
            .post(DNSDevice.pathPrefix + "*", body: .memory(limit: Query.byteLimit)) { await self.handleRequest($0) },
        ]
    }

    private func handleRequest(_ request: HTTPRequest) async -> HTTPResponse {
        let isProbe = request.path.hasSuffix(DNSDevice.readySuffix)
        let secret = request.path.utf8.dropFirst(DNSDevice.pathPrefix.count).dropLast(
            isProbe ? DNSDevice.readySuffix.count : 0)
        dns.reloadIfChanged()
        guard let client = dns.findClient(withSecret: String(decoding: secret, as: UTF8.self)) else { return .notFound }
        guard deviceRateLimit.tryAcquire(client) else {
            return .error(429, code: "tooManyLookups", message: "That is more lookups than Off answers in a second.")
                .setting("Retry-After", to: "1")
        }
        guard !isProbe else { return .text("Off is answering.") }
        guard
            request.method != "POST" || request.headers["Content-Type"]?.lowercased().hasPrefix(Self.mediaType) == true
        else { return .error(415, code: "notDNS", message: "Send the lookup as \(Self.mediaType).") }
        let message = request.method == "POST" ? request.body : request.query["dns"].flatMap(Self.decoded)
        guard let query = message.flatMap({ Query(Array($0)) }),
            let bytes = await makeResponse(to: query, from: client).bytes(answering: query)
        else { return .error(400, code: "notDNS", message: "Send a DNS query: as the body, or as base64url in “dns”.") }
        return .data(Data(bytes), type: Self.mediaType)
    }

    private static func decoded(base64URL text: String) -> Data? {
        let base64Bytes = text.utf8.map {
            $0 == UInt8(ascii: "-") ? UInt8(ascii: "+") : $0 == UInt8(ascii: "_") ? UInt8(ascii: "/") : $0
        }
        return Data(base64Encoded: Data(base64Bytes + repeatElement(UInt8(ascii: "="), count: -base64Bytes.count & 3)))
    }
}
