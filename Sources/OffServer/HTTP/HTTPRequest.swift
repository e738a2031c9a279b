import Foundation

/// An HTTP request. It is a value type, so tests can create one without a socket.
package struct HTTPRequest: Sendable {
    package let method: String
    /// The path and query exactly as they were sent.
    package let target: String
    /// The path with percent escapes decoded.
    package let path: String
    /// The decoded query parameters. For a repeated name, the first value is used.
    package let query: [String: String]
    package let headers: HTTPHeaders
    /// The numeric address of the socket's peer. Behind a proxy, this is the proxy's address.
    package let peer: String
    /// Whether the peer socket belongs to the account that runs Off. It is `false` if the owner is unknown.
    package let isFromOwner: Bool
    /// Whether this connection is encrypted.
    package let isSecure: Bool
    /// The request body. It is empty during admission and for routes that store the body in `upload`.
    package var body: Data
    /// The request body for routes that use `Route.Body.file`.
    package var upload: UploadedFile?

    package init(
        method: String = "GET", target: String, headers: HTTPHeaders = [:], peer: String = "127.0.0.1",
        isFromOwner: Bool = false, isSecure: Bool = false, body: Data = Data()
    ) {
        let parts = target.utf8.split(separator: UInt8(ascii: "?"), maxSplits: 1, omittingEmptySubsequences: false)
        let rawPath = parts.first.map { String(decoding: $0, as: UTF8.self) } ?? ""
        self.method = method
        self.target = target
        self.path = rawPath.removingPercentEncoding ?? rawPath
        self.query = parts.count == 2 ? Self.parseFormFields(in: Array(parts[1])) : [:]
        self.headers = headers
        self.peer = peer
        self.isFromOwner = isFromOwner
        self.isSecure = isSecure
        self.body = body
    }

    /// The body read as an HTML form (`application/x-www-form-urlencoded`).
    package var form: [String: String] { Self.parseFormFields(in: Array(body)) }

    package var isFromLoopback: Bool { peer.hasPrefix("127.") || peer == "::1" }

    /// Whether the request contains a proxy forwarding header.
    var isForwarded: Bool {
        let proxyHeaders = ["forwarded", "via", "x-real-ip", "cf-connecting-ip", "true-client-ip"]
        return headers.fields.contains { $0.name.hasPrefix("x-forwarded-") || proxyHeaders.contains($0.name) }
    }

    package func cookie(_ name: String) -> String? {
        headers.values(named: "Cookie")
            .flatMap { $0.split(separator: ";") }
            .map { $0.trimmingCharacters(in: .whitespaces) }
            .first { $0.hasPrefix("\(name)=") }
            .map { String($0.dropFirst(name.count + 1)) }
    }

    private static func parseFormFields(in bytes: [UInt8]) -> [String: String] {
        func decode(_ bytes: ArraySlice<UInt8>) -> String {
            let text = String(decoding: bytes.map { $0 == UInt8(ascii: "+") ? UInt8(ascii: " ") : $0 }, as: UTF8.self)
            return text.removingPercentEncoding ?? text
        }
        let pairs = bytes.split(separator: UInt8(ascii: "&")).map { field -> (String, String) in
            let nameAndValue = field.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
            return (decode(nameAndValue[0]), nameAndValue.count == 2 ? decode(nameAndValue[1]) : "")
        }
        return Dictionary(pairs) { first, _ in first }
    }
}
