import CMicroHTTPD
import Foundation

/// An HTTP/1.1 server based on libmicrohttpd. One thread performs I/O; admission and handlers run on the main actor.
@MainActor
package final class HTTPServer {
    /// Called for each request before its body is read. Returns a response to reject the request, or `nil` to admit it.
    package typealias Admission = @MainActor @Sendable (HTTPRequest) async -> HTTPResponse?

    /// The PEM-encoded certificate and private key.
    package struct TLS: Sendable {
        package let certificate: String
        package let key: String

        package init(certificate: String, key: String) {
            self.certificate = certificate
            self.key = key
        }
    }

    package struct Options: Sendable {
        /// The numeric address to bind. `0.0.0.0` is every IPv4 interface, and `::` is every interface. Without `tls`,
        /// `127.0.0.1` and `0.0.0.0` also bind `::1`.
        package var address: String
        /// The port to bind, or 0 for an ephemeral port.
        package var port: UInt16
        package var tls: TLS?
        /// The maximum number of connections. At the limit, a new connection evicts the one with the earliest deadline.
        package var connectionLimit = 128
        /// The timeout for receiving the headers and for an idle connection.
        package var timeoutSeconds: TimeInterval = 30
        package var uploadDirectory = FileManager.default.temporaryDirectory

        package init(address: String = "127.0.0.1", port: UInt16 = 0, tls: TLS? = nil) {
            self.address = address
            self.port = port
            self.tls = tls
        }
    }

    /// The bound port, which the system assigns if `Options.port` is 0.
    package let port: UInt16
    private var daemons: [Daemon] = []

    /// Starts the server, which runs until `stop()` even if no reference to it remains.
    package init(
        options: Options = Options(), routes: [Route],
        admission: @escaping Admission
    ) throws(HTTPServerError) {
        guard options.tls == nil || MHD_supports_tls() != 0 else { throw .tlsUnavailable }
        var sockets = try ListeningSocket.all(for: options)
        port = sockets[0].port
        let router: Daemon.Router = { request in
            if let errorResponse = await admission(request) { return .refused(errorResponse) }
            return RoutingResult(request, among: routes)
        }
        do {
            while let socket = sockets.popLast() {
                daemons.append(try Daemon(socket: socket, options: options, router: router))
            }
        } catch {
            for socket in sockets { close(socket.descriptor) }
            stop()
            throw error
        }
    }

    /// Closes every connection and frees the port before it returns.
    package func stop() {
        for daemon in daemons { daemon.stop() }
        daemons = []
    }
}
