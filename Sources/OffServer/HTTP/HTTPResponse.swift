import Foundation
import OffFoundation

/// An HTTP response. The server compresses text bodies, and disables caching unless `Cache-Control` is set.
package struct HTTPResponse: Sendable {
    package var status: Int
    package var headers: HTTPHeaders
    package var body: Data
    /// The event stream that replaces `body` in a streaming response.
    package private(set) var stream: EventStream?

    package init(status: Int = 200, headers: HTTPHeaders = [:], body: Data = Data()) {
        self.status = status
        self.headers = headers
        self.body = body
    }

    package static let noContent = HTTPResponse(status: 204)
    package static let notFound = HTTPResponse.error(404, code: "notFound", message: "Off has nothing at this address.")

    package static func data(_ data: Data, type: String, status: Int = 200) -> HTTPResponse {
        HTTPResponse(status: status, headers: ["Content-Type": type], body: data)
    }

    package static func text(_ text: String, status: Int = 200) -> HTTPResponse {
        .data(Data(text.utf8), type: "text/plain; charset=utf-8", status: status)
    }

    package static func html(_ html: String, status: Int = 200) -> HTTPResponse {
        .data(Data(html.utf8), type: "text/html; charset=utf-8", status: status)
    }

    package static func json(_ value: some Encodable, status: Int = 200) -> HTTPResponse {
        guard let data = try? JSONEncoder.off().encode(value) else {
            return .text("Off could not write its answer as JSON.", status: 500)
        }
        return .data(data, type: "application/json", status: status)
    }

    /// Returns an error response in the same JSON format as the CLI: `{"error": {"code": "…", "message": "…"}}`.
    package static func error(_ status: Int, code: String, message: String) -> HTTPResponse {
        .json(["error": ["code": code, "message": message]], status: status)
    }

    package static func redirect(to location: String, status: Int = 303) -> HTTPResponse {
        HTTPResponse(status: status, headers: ["Location": location])
    }

    /// Returns `data` as an attachment with the file name `name`, which may contain any characters.
    package static func download(_ data: Data, name: String, type: String) -> HTTPResponse {
        let unreservedCharacters = CharacterSet(
            charactersIn: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._")
        let escaped = name.addingPercentEncoding(withAllowedCharacters: unreservedCharacters) ?? "download"
        let disposition = "attachment; filename*=UTF-8''\(escaped)"
        return HTTPResponse(headers: ["Content-Type": type, "Content-Disposition": disposition], body: data)
    }

    /// Returns a server-sent events response that lasts until `stream` closes. A stream must be used only once.
    package static func events(_ stream: EventStream) -> HTTPResponse {
        var response = HTTPResponse(headers: ["Content-Type": "text/event-stream", "X-Accel-Buffering": "no"])
        response.stream = stream
        return response
    }

    package func setting(_ header: String, to value: String) -> HTTPResponse {
        var response = self
        response.headers[header] = value
        return response
    }
}
