import Foundation

/// The interface for all outbound HTTP requests.
///
/// Any status code is returned as a response; `send` throws only if none arrives. Cancelling the task cancels the
/// request. There are no cookies, no cache and no cross-origin redirects.
package protocol HTTPClient: Sendable {
    func send(_ request: ServiceRequest) async throws(NetworkError) -> ServiceResponse
}

package struct ServiceRequest: Equatable, Sendable {
    package struct Credentials: Equatable, Sendable {
        package let user: String
        package let password: String

        package init(user: String, password: String) { (self.user, self.password) = (user, password) }
    }

    package var method: String
    package var url: URL
    package var headers: [String: String]
    package var body: Data?
    /// Sent with Basic authentication, or with Digest if the server requires it.
    package var credentials: Credentials?
    /// The timeout for the whole request, including the transfer of the response body.
    package var timeout: Duration
    package var maximumResponseBytes: Int

    package init(
        _ method: String, _ url: URL, headers: [String: String] = [:], body: Data? = nil,
        timeout: Duration = .seconds(30), maximumResponseBytes: Int = 1_048_576
    ) {
        self.method = method
        self.url = url
        self.headers = headers
        self.body = body
        self.timeout = timeout
        self.maximumResponseBytes = maximumResponseBytes
    }

    /// Rejects a non-HTTP `url`, and headers with characters that would allow header injection.
    func validate() throws(NetworkError) {
        guard url.isHTTP else { throw .invalidAddress }
        for (name, value) in headers where !(name + value).utf8.allSatisfy({ (0x20...0x7E).contains($0) }) {
            throw .invalidHeader(name: name)
        }
    }
}

package struct ServiceResponse: Equatable, Sendable {
    package let status: Int
    package let body: Data
    private let headers: [String: String]

    package init(status: Int = 200, headers: [String: String] = [:], body: Data = Data()) {
        self.status = status
        self.headers = Dictionary(headers.map { ($0.key.lowercased(), $0.value) }) { first, _ in first }
        self.body = body
    }

    package init(status: Int = 200, headers: [String: String] = [:], text: String) {
        self.init(status: status, headers: headers, body: Data(text.utf8))
    }

    package var isSuccess: Bool { (200..<300).contains(status) }
    package var text: String { String(decoding: body, as: UTF8.self) }

    /// Returns the value of the header `name`, compared case-insensitively.
    package func header(_ name: String) -> String? { headers[name.lowercased()] }
}

extension URL {
    /// Parses a user-entered URL. Returns `nil` unless its scheme is `http` or `https` and it has a host.
    package init?(service text: String) {
        guard let url = URL(string: text.trimmed, encodingInvalidCharacters: true), url.isHTTP else { return nil }
        self = url
    }

    /// The host and port, for display. The path and user name are omitted because they may be secret.
    package var serviceName: String { (host() ?? "the service") + (port.map { ":\($0)" } ?? "") }

    var isHTTP: Bool {
        ["http", "https"].contains(scheme?.lowercased()) && host()?.isEmpty == false && (1...65_535) ~= port ?? 80
    }
}
