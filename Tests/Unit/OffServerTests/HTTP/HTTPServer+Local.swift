@testable import OffServer

extension HTTPServer {
    /// Creates a server with the default, loopback-only `AdmissionPolicy`.
    convenience init(options: Options = Options(), routes: [Route]) throws(HTTPServerError) {
        try self.init(options: options, routes: routes) { AdmissionPolicy().checkAccess(for: $0) }
    }
}
