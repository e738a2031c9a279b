import Foundation
import OffDesktop
import WebUI

/// Generates the HTML document for a tab's initial page and serves the assets that it references.
struct TabDocument {
    private static let appName = "Off"

    private let files = Page.files
    /// The URL prefix of the assets. It includes a content hash, so browsers can cache them indefinitely.
    private let directory: String

    init() {
        let hash = files.reduce(into: FNV1a()) { $0.add($1.content) }
        directory = "/assets/\(String(hash.value, radix: 16))"
    }

    static func title(for page: Page) -> String {
        page.title.map { $0 == appName ? $0 : "\($0) · \(appName)" } ?? appName
    }

    /// Allows only same-origin scripts and styles, plus the style element that has `nonce`.
    private static func makeContentSecurityPolicy(nonce: String) -> String {
        [
            "default-src 'none'", "script-src 'self'", "style-src 'self' 'nonce-\(nonce)'", "img-src 'self'",
            "manifest-src 'self'", "connect-src 'self' https://*.\(DNSSelfTest.zone)", "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
        ].joined(separator: "; ")
    }

    var assetRoutes: [Route] {
        files.map { file in
            let type = file.path.hasSuffix(".css") ? "text/css" : "text/javascript"
            let response = HTTPResponse.data(file.content, type: "\(type); charset=utf-8")
                .setting("Cache-Control", to: "max-age=31536000, immutable")
            return .get("\(directory)/\(file.path)") { _ in response }
        }
    }

    func response(tabID: String, update: TabUpdate, extraScript: String?) -> HTTPResponse {
        var state = update
        (state.html, state.css) = (nil, nil)
        let nonce = UUID().uuidString
        let preloads = files.filter { $0.path.hasSuffix(".js") }.map {
            "<link rel=\"modulepreload\" href=\"\(directory)/\($0.path)\">"
        }
        let html = """
            <!doctype html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
            <meta name="color-scheme" content="light dark">
            <meta name="theme-color" content="#f7f3ea" media="(prefers-color-scheme: light)">
            <meta name="theme-color" content="#151815" media="(prefers-color-scheme: dark)">
            <title>\(HTMLWriter.escape(update.title))</title>
            <link rel="manifest" href="/manifest.webmanifest">
            <link rel="icon" href="/icon.svg">
            <link rel="apple-touch-icon" href="/icon-180.png">
            <link rel="stylesheet" href="\(directory)/webui.css">
            <style id="rules" nonce="\(nonce)">\(update.css ?? "")</style>
            \(preloads.joined(separator: "\n"))
            <script type="module" src="\(directory)/script/session.js"></script>
            \(extraScript.map { #"<script type="module" src="\#($0)"></script>"# } ?? "")
            </head>
            <body>
            <noscript>\(Self.appName) needs JavaScript to answer a tap. Allow it for this address.</noscript>
            <div id="root" data-name="\(Self.appName)" data-tab="\(tabID)" \
            data-update="\(HTMLWriter.escape(state.json))">\(update.html ?? "")</div>
            </body>
            </html>
            """
        return HTTPResponse.html(html).setting(
            "Content-Security-Policy", to: Self.makeContentSecurityPolicy(nonce: nonce))
    }
}
