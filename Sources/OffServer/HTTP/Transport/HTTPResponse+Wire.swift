import Foundation

extension HTTPResponse {
    private static let defaultHeaders: HTTPHeaders = [
        "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin",
    ]

    /// Returns the response with missing security headers added, and with a text body of at least 1 KB compressed.
    func prepared(for request: HTTPRequest) -> HTTPResponse {
        var response = self
        for field in Self.defaultHeaders.fields where headers[field.name] == nil {
            response.headers.add(field.name, field.value)
        }
        guard body.count >= 1024, isText, headers["Content-Encoding"] == nil else { return response }
        response.headers.add("Vary", "Accept-Encoding")
        // On loopback, compressing the response to a UI event costs more time than it saves.
        let isLocalPost = request.method == "POST" && request.isFromLoopback && !request.isForwarded
        if request.acceptsGzip, !isLocalPost, let compressed = Gzip.compress(body) {
            response.body = compressed
            response.headers["Content-Encoding"] = "gzip"
        }
        return response
    }

    private var isText: Bool {
        let type = headers["Content-Type"] ?? ""
        return ["text/", "json", "javascript", "xml"].contains { type.contains($0) }
    }
}

extension HTTPRequest {
    fileprivate var acceptsGzip: Bool {
        (headers["Accept-Encoding"] ?? "").lowercased().split(separator: ",").contains { coding in
            let parts = coding.filter { $0 != " " }.split(separator: ";")
            let weight = parts.dropFirst().first.flatMap { Double($0.dropFirst("q=".count)) } ?? 1
            return parts.first == "gzip" && weight > 0
        }
    }
}
