/// A method and path pattern with its handler. Route groups are arrays that are concatenated with `+`.
package struct Route: Sendable {
    package typealias Handler = @MainActor @Sendable (HTTPRequest) async -> HTTPResponse

    /// The maximum body size of a route and where the body is stored. A larger body is rejected with status 413.
    package enum Body: Sendable {
        /// The body is stored in `HTTPRequest.body`.
        case memory(limit: Int)
        /// The body is stored in `HTTPRequest.upload`.
        case file(limit: Int)

        package static let standard = Body.memory(limit: 64 * 1024)

        var limit: Int {
            switch self {
            case .memory(let limit), .file(let limit): limit
            }
        }
    }

    package let method: String
    /// An exact path, or a prefix followed by `*`. An exact match takes precedence, then the longest prefix.
    package let path: String
    package let body: Body
    package let handler: Handler

    package init(_ method: String, _ path: String, body: Body = .standard, handler: @escaping Handler) {
        self.method = method
        self.path = path
        self.body = body
        self.handler = handler
    }

    package static func get(_ path: String, handler: @escaping Handler) -> Route {
        Route("GET", path, body: .memory(limit: 0), handler: handler)
    }

    package static func post(_ path: String, body: Body = .standard, handler: @escaping Handler) -> Route {
        Route("POST", path, body: body, handler: handler)
    }

    /// Returns a route that calls `action` after the handler, before the response is sent.
    package func appendingAction(_ action: @escaping @MainActor @Sendable () -> Void) -> Route {
        Route(method, path, body: body) { [handler] request in
            let response = await handler(request)
            action()
            return response
        }
    }

    /// Returns how specifically the route matches `requested`, or `nil` if it does not match.
    fileprivate func matchScore(to requested: String) -> Int? {
        guard path.hasSuffix("*") else { return path == requested ? .max : nil }
        return requested.utf8.starts(with: path.utf8.dropLast()) ? path.count : nil
    }
}

/// The result of routing a request by its method, path and headers.
enum RoutingResult: Sendable {
    case accepted(Route)
    case refused(HTTPResponse)

    init(_ request: HTTPRequest, among routes: [Route]) {
        let bestScore = routes.compactMap { $0.matchScore(to: request.path) }.max()
        let candidates = bestScore == nil ? [] : routes.filter { $0.matchScore(to: request.path) == bestScore }
        let method = request.method == "HEAD" ? "GET" : request.method
        if let route = candidates.first(where: { $0.method == method }) {
            let length = request.headers["Content-Length"].map { Int($0) ?? .max } ?? 0
            self = length > route.body.limit ? .refused(.tooLarge(limit: route.body.limit)) : .accepted(route)
        } else if candidates.isEmpty {
            self = .refused(.notFound)
        } else {
            let allowed = candidates.map(\.method).joined(separator: ", ")
            let errorResponse = HTTPResponse.error(405, code: "wrongMethod", message: "This address takes \(allowed).")
            self = .refused(errorResponse.setting("Allow", to: allowed))
        }
    }
}

extension HTTPResponse {
    static func tooLarge(limit: Int) -> HTTPResponse {
        let units = [(1 << 30, "GB"), (1 << 20, "MB"), (1 << 10, "KB")]
        let size = units.first { limit >= $0.0 }.map { "\(limit / $0.0) \($0.1)" } ?? "\(limit) bytes"
        return .error(413, code: "tooLarge", message: "That is more than the \(size) that Off takes here.")
    }
}
