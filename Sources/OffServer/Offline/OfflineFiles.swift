import Foundation
import OffFoundation
import WebUI

/// Serves the offline page and the service worker that caches it. These files contain no personal data.
enum OfflineFiles {
    private struct BuildManifest: Encodable {
        let directory: String
        let files: [String]
        let pages: [String]

        private enum CodingKeys: String, CodingKey {
            case directory = "folder"
            case files = "files"
            case pages = "pages"
        }
    }

    private static let mediaTypes = [
        "html": "text/html; charset=utf-8", "js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8",
        "svg": "image/svg+xml",
    ]
    private static let policy =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        + "form-action 'none'; frame-ancestors 'none'; base-uri 'none'"
    private static let files: [(name: String, content: Data)] =
        (Assets.names.filter { $0.hasPrefix("offline/") } + ["access.css", "icon.svg"]).compactMap { path in
            Assets.data(path).map { (path.replacing("offline/", with: ""), $0) }
        }

    /// The URL prefix, which includes a content hash so that a client never mixes files from two releases.
    static let directory = "/offline/" + String(files.reduce(into: FNV1a()) { $0.add($1.content) }.value, radix: 16)

    static func routes(pages: [String]) -> [Route] {
        [.get("/offline/*") { serveFile(at: $0.path) }, .get("/worker.js") { _ in serveWorker(for: pages) }]
    }

    private static func serveFile(at path: String) -> HTTPResponse {
        guard let (name, content) = files.first(where: { "\(directory)/\($0.name)" == path }),
            let type = mediaTypes[URL(filePath: name).pathExtension]
        else { return .notFound }
        return .data(
            Data(String(decoding: content, as: UTF8.self).replacing("%FOLDER%", with: directory).utf8), type: type
        )
        .setting("Content-Security-Policy", to: policy)
        .setting("Cache-Control", to: "private, max-age=31536000, immutable")
    }

    private static func serveWorker(for pages: [String]) -> HTTPResponse {
        let build = BuildManifest(directory: directory, files: files.map(\.name), pages: pages)
        guard let script = Assets.data("worker.js"), let manifestJSON = try? JSONEncoder.off().encode(build) else {
            return .notFound
        }
        let text = String(decoding: script, as: UTF8.self)
            .replacing(#"JSON.parse("%BUILD%")"#, with: String(decoding: manifestJSON, as: UTF8.self))
        return .data(Data(text.utf8), type: "text/javascript; charset=utf-8")
    }
}
